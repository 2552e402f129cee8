//! Certificates for one graph: two lists of steps, each of which bounds a position by way of earlier ones.

mod strategy;

use matcher_graph::{Bits, Graph, with_width};
use serde::{Deserialize, Serialize};

use crate::classes::{FINISH, Family, JOIN, Measure, START, Table};
use crate::rules::{Pattern, read_graph6};
use crate::{Initiator, Rejection, Side, Statement};
use strategy::Strategy;

/// A strategy for each player, which together fix the value of one game on one graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    /// One of [`Certificate::FORMATS`].
    pub format: String,
    /// The graph.
    pub graph6: String,
    /// `star`, `stripe`, `unrooted`, `edge`, `claw`, or a pattern and its roots, as in `Cx:0+3`.
    pub game: String,
    /// Who picks the roots.
    pub initiator: Initiator,
    /// The number of rounds under best play.
    pub value: u16,
    /// The game's table of classes for trees, which settles every component that is a tree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trees: Option<Table>,
    /// Maximizer's strategy.
    pub at_least: Vec<Step>,
    /// Minimizer's strategy.
    pub at_most: Vec<Step>,
}

/// A position (in hexadecimal, with bit `v` set if vertex `v` remains), a bound on its value, and the reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step(pub String, pub u16, pub Rule);

/// Why a position meets its bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// The initiator opens here, and every reply keeps the bound.
    Open(u16),
    /// Every opening is a root of one of these copies, and each keeps the bound.
    /// The copies stand one after another, each as the images of the pattern's vertices in order.
    Reply(Vec<u16>),
    /// Every copy meets these vertices, so every round takes one of them.
    Cover(Vec<u16>),
    /// Copies, listed as for `Reply`, so far apart that no round can touch two of them.
    Apart(Vec<u16>),
    /// The images of the position's vertices, in order, under an isomorphism to a position that meets the bound.
    Map(Vec<u16>),
    /// A partition of the position, in hexadecimal, into regions whose worths add up to the bound.
    Regions(Vec<String>),
}

impl Certificate {
    /// The name of the format, in each of its versions. The second adds [`Rule::Regions`] and `trees`.
    pub const FORMATS: [&str; 2] = ["matcher-certificate/1", "matcher-certificate/2"];

    /// Checks every step, and returns what they prove.
    pub fn check(&self) -> Result<Statement, Rejection> {
        let graph = read_graph6(&self.graph6)?;
        let pattern = Pattern::read(&self.game)?;
        if let Some(trees) = &self.trees {
            let is_ours = (&trees.game, trees.initiator, trees.measure) == (&self.game, self.initiator, Measure::Value);
            if !is_ours || self.is_first_version() {
                return Err(Rejection::OutOfRange("trees must be a table of this game's values, and needs version 2"));
            }
            trees.check(Family::Tree.grammar())?;
        }
        for (side, steps) in [(Side::AtLeast, &self.at_least), (Side::AtMost, &self.at_most)] {
            let proved =
                with_width!(graph.order(), W => Strategy::<W>::new(self, &graph, &pattern, side).check(steps)?);
            if !side.implies(proved, self.value.into()) {
                return Err(Rejection::ValueNotProved { side, proved });
            }
        }
        let (graph6, game) = (self.graph6.clone(), self.game.clone());
        Ok(Statement::Value { graph6, game, initiator: self.initiator, value: self.value })
    }

    fn is_first_version(&self) -> bool {
        self.format == Self::FORMATS[0]
    }
}

impl Table {
    /// What a checked table of trees gives on the connected `piece`; `None` if that has a cycle.
    pub fn tree_value<const W: usize>(&self, graph: &Graph, piece: Bits<W>) -> Option<i64> {
        let ends: usize = piece.iter().map(|vertex| (graph.neighbourhood(vertex) & piece).len()).sum();
        let root = piece.first().filter(|_| ends + 2 == 2 * piece.len())?;
        let (grammar, mut value) = (Family::Tree.grammar(), 0);
        let mut apply = |rule: usize, parts: &[usize]| {
            let (class, gain) = self.step(grammar, rule, grammar.rules()[rule].all(), parts);
            value += gain;
            class
        };
        // Each vertex, with the place of its parent in this list, and the class of what hangs from it so far.
        let (mut vertices, mut unseen) = (vec![(root, 0, apply(START, &[]))], piece - Bits::single(root));
        for place in 0..piece.len() {
            let children = graph.neighbourhood(vertices[place].0) & unseen;
            vertices.extend(children.iter().map(|child| (child, place, apply(START, &[]))));
            unseen -= children;
        }
        for place in (1..piece.len()).rev() {
            let (_, parent, class) = vertices[place];
            vertices[parent].2 = apply(JOIN, &[vertices[parent].2, class]);
        }
        apply(FINISH, &[vertices[0].2]);
        Some(value)
    }
}
