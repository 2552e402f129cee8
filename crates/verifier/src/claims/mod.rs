//! What a claim is made of.

mod judge;
pub(crate) mod properties;
mod residue;
mod table;
pub(crate) mod terms;

use itertools::Itertools;
pub use judge::Finding;
use matcher_core::Named;
use matcher_families::Family;
use matcher_graph::Graph;
pub use properties::{Condition, Progression, Property, Vertex};
pub use table::CLAIMS;
pub use terms::{Floor, Term};

use crate::strategies::Strategy;

/// A statement, and the checks that together test all of it.
pub struct Claim {
    /// The name that `--claim` takes. A strategy's is its claim's, a colon, and a name of its own.
    pub id: &'static str,
    /// The statement in words.
    pub statement: &'static str,
    /// The graphs that it is checked on.
    pub over: Over,
    /// One check for each game.
    pub checks: &'static [Check],
}

impl Claim {
    /// The ids that choose it: its own and, for a strategy, its claim's.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.id.split(':').take(1).chain([self.id])
    }

    pub(crate) fn games(&self) -> String {
        self.checks.iter().filter_map(Check::game).join(" ")
    }

    /// The side conditions of its checks, in words.
    pub fn conditions(&self) -> String {
        self.checks.iter().filter_map(|check| check.when).map(|when| when.property.to_string()).unique().join("; ")
    }

    /// The names of the families that it is checked on.
    pub fn families(&self) -> Vec<&'static str> {
        self.checks.iter().flat_map(|check| self.graphs_of(check).names()).unique().collect()
    }

    /// The graphs that one of its checks is about.
    pub fn graphs_of(&self, check: &Check) -> Over {
        check.over.unwrap_or(self.over)
    }

    /// Whether it is a strategy, which is played and not solved.
    pub fn is_strategy(&self) -> bool {
        self.checks.iter().all(|check| check.strategy().is_some())
    }

    /// The claim of the paper that a strategy is meant to prove.
    pub fn served(&self) -> Option<&'static Self> {
        CLAIMS.iter().find(|claim| claim.id != self.id && self.ids().contains(&claim.id))
    }
}

/// The graphs that a claim is checked on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Over {
    /// The members of these families.
    Families(&'static [Family]),
    /// One graph, in graph6.
    Witness(&'static str),
}

impl Over {
    /// What the `family` column and `--family` call the witnesses.
    pub const WITNESS: &'static str = "witness";
    /// What the `family` column calls the user's own graphs.
    pub const INPUT: &'static str = "input";

    pub(crate) fn graph(witness: &str) -> Graph {
        Graph::from_graph6(witness).expect("a witness is written in graph6")
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        match self {
            Self::Families(families) => families.iter().map(|family| family.name()).collect(),
            Self::Witness(_) => vec![Self::WITNESS],
        }
    }
}

/// What a claim says about one game. Each check fills one row for each graph, or for each order.
#[derive(Clone, Copy)]
pub struct Check {
    pub(crate) subject: Subject,
    pub(crate) tests: &'static [Test],
    pub(crate) when: Option<Condition>,
    pub(crate) over: Option<Over>,
}

impl Check {
    /// The value of `game` passes all these tests.
    pub const fn of(game: Named, tests: &'static [Test]) -> Self {
        Self::about(Subject::Game(game), tests)
    }

    /// The subject passes all these tests.
    pub const fn about(subject: Subject, tests: &'static [Test]) -> Self {
        Self { subject, tests, when: None, over: None }
    }

    /// The same check under a side condition.
    pub const fn when(self, condition: Condition) -> Self {
        Self { when: Some(condition), ..self }
    }

    /// The same check on other graphs than the rest of its claim.
    pub const fn over(self, over: Over) -> Self {
        Self { over: Some(over), ..self }
    }

    /// What must be true of the subject.
    pub fn tests(&self) -> &'static [Test] {
        self.tests
    }

    /// The strategy that it plays, if it plays one.
    pub fn strategy(&self) -> Option<&'static Strategy> {
        if let [Test::Play(strategy)] = self.tests { Some(strategy) } else { None }
    }

    /// The test as the paper prints it, where that is an erratum.
    pub fn printed(&self) -> Option<&'static Test> {
        self.tests.iter().find_map(|test| if let Test::Misprint { printed, .. } = test { Some(*printed) } else { None })
    }

    /// The game that it is about, if any.
    pub fn game(&self) -> Option<Named> {
        if let Subject::Game(game) = self.subject { Some(game) } else { None }
    }
}

/// The number that a check is about, which the `value` column shows.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The value of a game.
    Game(Named),
    /// The fewest copies in a maximal P3-packing.
    SmallestPacking,
    /// No number: the check only asks what the graph [`Test::Has`].
    Graph,
}

/// One thing that must be true of a check's subject.
#[derive(Clone, Copy)]
pub enum Test {
    /// It equals the term.
    Is(Term),
    /// It equals one of the terms.
    Either(Term, Term),
    /// It is at least the term. The graphs that attain the bound are counted.
    AtLeast(Term),
    /// It is at most the term. The graphs that attain the bound are counted.
    AtMost(Term),
    /// It is over the term.
    Above(Term),
    /// It is under the term.
    Below(Term),
    /// Best play removes every vertex.
    Perfect,
    /// Best play leaves a vertex.
    Imperfect,
    /// The graph is perfect if and only if it has the property. Both sides are counted.
    PerfectIff(Property),
    /// Every winning opening is as described.
    WinningOpenings(Vertex),
    /// The graph has the property.
    Has(Property),
    /// The test passes on the graphs with the property, which are counted.
    If(Property, &'static Test),
    /// The paper prints a test that fails on exactly the graphs with a property.
    Misprint {
        /// The statement as printed.
        printed: &'static Test,
        /// Where it is false.
        false_when: Property,
    },
    /// It is at most m times this fraction, which is under 1, plus a constant. Only a proof can show that.
    Slope(usize, usize),
    /// The strategy reaches its goal against every play of the opponent.
    Play(&'static Strategy),
}
