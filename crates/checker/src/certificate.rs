//! Certificates for one graph: two lists of steps, each of which bounds a position by way of earlier ones.

use foldhash::HashMap;
use matcher_graph::{Bits, Graph, with_width};
use serde::{Deserialize, Serialize};

use crate::rules::{Pattern, distinct_members, read_graph6};
use crate::{Fault, Initiator, MAX_REGION, Regions, Rejection, Side, Statement};

/// The most parts of regions that one certificate may ask the checker to solve.
const MAX_PARTS: usize = 1 << 24;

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
    /// The name of the format, in each of its versions. The second adds [`Rule::Regions`].
    pub const FORMATS: [&str; 2] = ["matcher-certificate/1", "matcher-certificate/2"];

    /// Checks every step, and returns what they prove.
    pub fn check(&self) -> Result<Statement, Rejection> {
        let graph = read_graph6(&self.graph6)?;
        let pattern = Pattern::read(&self.game)?;
        for (side, steps) in [(Side::AtLeast, &self.at_least), (Side::AtMost, &self.at_most)] {
            let initiates = side.initiates(self.initiator);
            let regions = self.format != Self::FORMATS[0] && side == Side::AtLeast && !initiates;
            let proved = with_width!(graph.order(), W => {
                Strategy::<W> { graph: &graph, pattern: &pattern, side, initiates, regions: regions.then(|| Regions::new(&graph, &self.game)).flatten(), proved: HashMap::default() }.check(steps)?
            });
            if !side.implies(proved, self.value.into()) {
                return Err(Rejection::ValueNotProved { side, proved });
            }
        }
        let (graph6, game) = (self.graph6.clone(), self.game.clone());
        Ok(Statement::Value { graph6, game, initiator: self.initiator, value: self.value })
    }
}

/// One player's steps, as far as they have been checked.
struct Strategy<'a, const W: usize> {
    graph: &'a Graph,
    pattern: &'a Pattern,
    side: Side,
    initiates: bool,
    /// `None` where the rule is not allowed.
    regions: Option<Regions<W>>,
    /// A bound enters only once its step is checked, so no argument can be circular.
    proved: HashMap<Bits<W>, i64>,
}

impl<const W: usize> Strategy<'_, W> {
    /// The bound that `steps` prove on the whole graph.
    fn check(mut self, steps: &[Step]) -> Result<i64, Rejection> {
        let side = self.side;
        for (index, step) in steps.iter().enumerate() {
            self.check_step(step).map_err(|fault| Rejection::Step { side, index, fault })?;
        }
        Ok(self.bound_on(self.vertices()))
    }

    fn check_step(&mut self, Step(position, bound, rule): &Step) -> Result<(), Fault> {
        let (position, bound) = (self.parse(position).ok_or(Fault::BadPosition)?, i64::from(*bound));
        match rule {
            Rule::Open(opening) if self.initiates => self.check_opening(position, bound, usize::from(*opening)),
            Rule::Reply(copies) if !self.initiates => self.check_replies(position, bound, copies),
            Rule::Cover(cover) if self.side == Side::AtMost => self.check_cover(position, bound, cover),
            Rule::Apart(copies) if self.side == Side::AtLeast => self.check_apart(position, bound, copies),
            Rule::Map(images) => self.check_map(position, bound, images),
            Rule::Regions(regions) => self.check_regions(position, bound, regions),
            _ => Err(Fault::WrongSide),
        }?;
        self.proved.insert(position, bound);
        Ok(())
    }

    fn check_opening(&self, position: Bits<W>, bound: i64, opening: usize) -> Result<(), Fault> {
        if !self.pattern.is_opening(self.graph, position, opening) {
            return Err(Fault::IllegalOpening(opening));
        }
        let bad = self.pattern.find_reply(self.graph, position, opening, |copy| !self.keeps(position, bound, copy));
        bad.map_or(Ok(()), |copy| Err(Fault::ReplyBreaksBound(copy.iter().collect())))
    }

    fn check_replies(&self, position: Bits<W>, bound: i64, copies: &[u16]) -> Result<(), Fault> {
        let mut unanswered = position;
        for images in copies.chunks(self.pattern.order()) {
            let copy = self.copy_at(position, images)?;
            if !self.keeps(position, bound, copy) {
                return Err(Fault::ReplyBreaksBound(copy.iter().collect()));
            }
            self.pattern.roots.iter().for_each(|&root| unanswered.remove(images[root].into()));
        }
        match unanswered.iter().find(|&vertex| self.pattern.is_opening(self.graph, position, vertex)) {
            Some(opening) => Err(Fault::Unanswered(opening)),
            None if copies.is_empty() => self.require(0, bound),
            None => Ok(()),
        }
    }

    fn check_cover(&self, position: Bits<W>, bound: i64, cover: &[u16]) -> Result<(), Fault> {
        let mut rest = position;
        for vertex in cover.iter().map(|&vertex| usize::from(vertex)) {
            if vertex >= self.graph.order() {
                return Err(Fault::NoSuchVertex(vertex));
            }
            rest.remove(vertex);
        }
        if self.pattern.has_copy(self.graph, rest) {
            return Err(Fault::CoverMissesCopy);
        }
        self.require(cover.len() as i64, bound)
    }

    fn check_apart(&self, position: Bits<W>, bound: i64, copies: &[u16]) -> Result<(), Fault> {
        let mut near_earlier = Bits::EMPTY;
        for images in copies.chunks(self.pattern.order()) {
            let mut near = self.copy_at(position, images)?;
            if near.intersects(near_earlier) {
                return Err(Fault::TooClose(images.to_vec()));
            }
            // The vertices of one copy are joined by paths of fewer edges than the pattern has vertices.
            for _ in 1..self.pattern.order() {
                near = near.iter().fold(near, |set, vertex| set | self.graph.neighbourhood(vertex)) & position;
            }
            near_earlier |= near;
        }
        self.require((copies.len() / self.pattern.order()) as i64, bound)
    }

    fn check_map(&self, position: Bits<W>, bound: i64, images: &[u16]) -> Result<(), Fault> {
        let target = distinct_members(self.vertices(), images).filter(|target| target.len() == position.len());
        let target = target.ok_or(Fault::NotIsomorphism)?;
        let mut image = vec![0; self.graph.order()];
        position.iter().zip(images).for_each(|(vertex, &to)| image[vertex] = usize::from(to));
        for vertex in position {
            let mapped: Bits<W> = (self.graph.neighbourhood(vertex) & position).iter().map(|u| image[u]).collect();
            if mapped != self.graph.neighbourhood(image[vertex]) & target {
                return Err(Fault::NotIsomorphism);
            }
        }
        self.require(self.bound_on(target), bound)
    }

    fn check_regions(&self, position: Bits<W>, bound: i64, regions: &[String]) -> Result<(), Fault> {
        let (game, mut left, mut points) = (self.regions.as_ref().ok_or(Fault::WrongSide)?, position, 0);
        for region in regions {
            let region = self.parse(region).filter(|region| region.is_subset(left) && region.len() <= MAX_REGION);
            let region = region.ok_or(Fault::BadRegions)?;
            points += game.worth(region, position);
            if game.parts_known() > MAX_PARTS {
                return Err(Fault::RegionsTooHard);
            }
            left -= region;
        }
        if left.is_empty() { self.require(game.rounds(points), bound) } else { Err(Fault::BadRegions) }
    }

    /// Whether the round that takes `copy`, and the rounds after it, meet `bound`.
    fn keeps(&self, position: Bits<W>, bound: i64, copy: Bits<W>) -> bool {
        self.side.implies(1 + self.bound_on(position - copy), bound)
    }

    /// The sum over the components of a position of their proved bounds or, where there is none, their plain ones.
    fn bound_on(&self, position: Bits<W>) -> i64 {
        let plain = |piece: Bits<W>| match self.side {
            Side::AtLeast => i64::from(self.pattern.has_copy(self.graph, piece)),
            Side::AtMost => (piece.len() / self.pattern.order()) as i64,
        };
        self.graph.components(position).map(|piece| self.proved.get(&piece).map_or_else(|| plain(piece), |&b| b)).sum()
    }

    fn copy_at(&self, position: Bits<W>, images: &[u16]) -> Result<Bits<W>, Fault> {
        self.pattern.copy_at(self.graph, position, images).ok_or_else(|| Fault::IllegalReply(images.to_vec()))
    }

    fn require(&self, proved: i64, bound: i64) -> Result<(), Fault> {
        if self.side.implies(proved, bound) { Ok(()) } else { Err(Fault::WeakerBound(proved)) }
    }

    fn vertices(&self) -> Bits<W> {
        Bits::below(self.graph.order())
    }

    fn parse(&self, hexadecimal: &str) -> Option<Bits<W>> {
        let mut position = Bits([0; W]);
        for (place, digit) in hexadecimal.trim_start_matches('0').chars().rev().enumerate() {
            *position.0.get_mut(place / 16)? |= u64::from(digit.to_digit(16)?) << (place % 16 * 4);
        }
        (!hexadecimal.is_empty() && position.is_subset(self.vertices())).then_some(position)
    }
}
