//! The theorems that a class proof can state. Each is checked by running its tables over the whole family.

use serde::{Deserialize, Serialize};

use super::closure::{Question, search};
use super::copies::Place;
use super::property::State;
use super::replies::{Id, NO_PART, Replies};
use super::{Case, Effort, Family, Flaw, Form, Measure, Property, Scored, Table};
use crate::Initiator;

/// A statement about every member of a family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Theorem {
    /// The form is at least 0. For trees only.
    Inequality(Form),
    /// The form is 0. For trees only.
    Equation(Form),
    /// A member is perfect exactly when it has a property.
    Perfect {
        /// The pattern.
        game: String,
        /// Who picks the roots.
        initiator: Initiator,
        /// The property.
        exactly: Property,
    },
    /// In a perfect position, no opening after which best play removes every vertex is a root of some other pattern.
    Openings {
        /// The pattern.
        game: String,
        /// Who picks the roots.
        initiator: Initiator,
        /// The other pattern. For example, the roots of `Cs:0` are the vertices of degree 3 or more.
        never_root_of: String,
    },
    /// A member is perfect for star/max exactly when it can be emptied by repeatedly taking a vertex of degree 2 with
    /// its neighbours.
    Peeling,
}

impl Theorem {
    /// The tables that it needs.
    pub fn needs(&self) -> Vec<Scored> {
        match self {
            Self::Inequality(form) | Self::Equation(form) => {
                form.terms.iter().filter_map(|term| term.0.scored()).collect()
            }
            Self::Perfect { game, initiator, .. } | Self::Openings { game, initiator, .. } => {
                vec![Scored { game: game.clone(), initiator: *initiator, measure: Measure::Perfect }]
            }
            Self::Peeling => {
                vec![Scored { game: "star".to_owned(), initiator: Initiator::Max, measure: Measure::Perfect }]
            }
        }
    }

    /// The statement in words.
    pub fn about(&self, family: Family) -> String {
        match self {
            Self::Inequality(form) => format!("every {family} has {} ≤ {}", form.side(-1), form.side(1)),
            Self::Equation(form) => format!("every {family} has {} = {}", form.side(1), form.side(-1)),
            Self::Perfect { game, initiator, exactly } => {
                format!("a {family} is perfect for {game}/{initiator} exactly when it {exactly}")
            }
            Self::Openings { game, initiator, never_root_of } => {
                let what = match never_root_of.as_str() {
                    "Bg:1" => "has degree 2 or more".to_owned(),
                    "Cs:0" => "has degree 3 or more".to_owned(),
                    "Cs:1" => "has a neighbour of degree 3 or more".to_owned(),
                    pattern => format!("is a root of a copy of {pattern}"),
                };
                format!("in a {family} that is perfect for {game}/{initiator}, no winning opening {what}")
            }
            Self::Peeling => format!(
                "a {family} is perfect for star/max exactly when it can be emptied by repeatedly taking a vertex of degree 2 \
                 with its neighbours"
            ),
        }
    }

    /// Checks the theorem, given `tables` that have passed their own check.
    pub(super) fn check(&self, family: Family, tables: &[Table], effort: &Effort) -> Result<(), Flaw> {
        let (grammar, table) = (family.grammar(), || self.needs().remove(0).among(tables));
        let never_wins_at = |roots| {
            let blank = Table::blank(roots, grammar);
            let (game, other) = (Replies::new(table()?, grammar, effort)?, Replies::new(&blank, grammar, effort)?);
            search(WinsAtRoot { game, other }, grammar, grammar.cases().iter(), effort)
        };
        match self {
            Self::Inequality(form) if family == Family::Tree => form.check(false, tables, effort),
            Self::Equation(form) if family == Family::Tree => {
                form.check(false, tables, effort).and_then(|()| form.check(true, tables, effort))
            }
            Self::Perfect { exactly, .. } if exactly.applies_to(family) => {
                search(Disagree { family, table: table()?, property: *exactly }, grammar, grammar.whole_cases(), effort)
            }
            Self::Openings { never_root_of, .. } => never_wins_at(never_root_of),
            // An opening of degree 2 has one reply, so peeling wins. Conversely, every winning opening is such a one.
            Self::Peeling => never_wins_at("Cs:0"),
            _ => Err(Flaw::Malformed("a theorem is not one that can be stated of this family")),
        }
    }
}

/// Do the table and the property disagree on some member?
struct Disagree<'a> {
    family: Family,
    table: &'a Table,
    property: Property,
}

impl Question for Disagree<'_> {
    type Summary = (u16, State);

    fn build(&mut self, case: &Case, parts: [Option<&(u16, State)>; 2]) -> Result<Vec<(u16, State)>, Flaw> {
        let parts = parts.map(|part| part.copied().unwrap_or_default());
        let (class, gain) = self.table.after(case, parts.map(|part| part.0));
        let state = self.property.step(self.family, case, parts.map(|part| part.1));
        let is_settled = case.kind == 0 && (gain == 1) == self.property.holds(state);
        Ok(if is_settled { Vec::new() } else { vec![(class, state)] })
    }
}

/// Is some winning opening a root of the other pattern? A summary is a profile in each, for the same vertex.
struct WinsAtRoot<'a> {
    game: Replies<'a>,
    other: Replies<'a>,
}

impl Question for WinsAtRoot<'_> {
    type Summary = (Id, Id);

    fn build(&mut self, case: &Case, parts: [Option<&(Id, Id)>; 2]) -> Result<Vec<(Id, Id)>, Flaw> {
        let (Self { game, other }, mut built) = (self, Vec::new());
        let parts = parts.map(|part| *part.unwrap_or(&(NO_PART, NO_PART)));
        let (in_game, in_other) = (parts.map(|part| part.0), parts.map(|part| part.1));
        for opening in game.openings(case, in_game) {
            let (id, root) = (game.join(case, opening, in_game)?, other.join(case, opening, in_other)?);
            let wins = opening != Place::Outside && game.gain(case, in_game) == 1 && game.reaches(id);
            if (case.kind != 0 || wins) && !game.is_dead(id) && !other.get(root).is_illegal() {
                built.push((id, root));
            }
        }
        Ok(built)
    }

    fn group(&self, summary: &(Id, Id)) -> Option<usize> {
        Some(self.game.get(summary.0).group())
    }

    fn covers(&self, a: &(Id, Id), b: &(Id, Id)) -> Result<bool, Flaw> {
        self.game.effort.spend(4).map(|()| a.1 == b.1 && self.game.favours(a.0, b.0))
    }
}
