//! Proofs of a game's value, or of bounds on it, for every member of a family. `docs/formulas.md` specifies them.

mod columns;
mod construction;
mod counts;
mod cut;
mod regions;
mod stranding;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::classes::{Effort, Measure, Table};
use crate::rules::{Pattern, short_name};
use crate::strip::require;
use crate::{BlockProof, Certificate, Formula, Initiator, Rejection, Side, StripBound, StripProof};
pub use columns::Columns;
pub use construction::{Construction, Layout};
pub use counts::{CountGame, CountTable};
use cut::Window;
pub use stranding::{Stranding, StrandingProof};

/// Evidence about one game on one family. It proves the strongest bounds that its parts give together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormulaProof {
    /// [`FormulaProof::FORMAT`].
    pub format: String,
    /// The name of a [`Construction`].
    pub family: String,
    /// The pattern, as in a certificate.
    pub game: String,
    /// Who picks the roots.
    pub initiator: Initiator,
    /// The parts, each of which is checked on its own.
    pub evidence: Vec<Evidence>,
}

/// One part of a [`FormulaProof`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// The value at one m.
    Member(u16, Certificate),
    /// The values on a strip or a ring, by its classes.
    Classes(Table),
    /// Bounds on a ring, by the classes of its strip.
    Cut(Table),
    /// A bound on a clique of cells.
    Counts(CountTable),
    /// A bound on a grid, by an induction over shapes.
    Shapes(StripProof),
    /// A lower bound on a grid, by a sum over blocks.
    Blocks(BlockProof),
    /// A lower bound on a strip or a ring, by regions of this many copies of the cell.
    Regions(u8),
    /// That grids of three rows are not perfect.
    Stranding(StrandingProof),
}

impl FormulaProof {
    /// The name and version of the format.
    pub const FORMAT: &str = "matcher-formula-proof/1";

    /// Checks every part, and returns what they prove.
    pub fn check(&self) -> Result<FamilyBounds, Rejection> {
        let mut bounds = FamilyBounds::new(self.family.parse()?, &self.game, self.initiator)?;
        for (index, evidence) in self.evidence.iter().enumerate() {
            bounds.add(evidence, &Effort::default()).map_err(|cause| Rejection::Evidence(index, Box::new(cause)))?;
        }
        Ok(bounds)
    }
}

/// For every member of the family, the value of the game lies between the two formulas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FamilyBounds {
    /// The graphs.
    pub family: Construction,
    /// The pattern.
    pub game: String,
    /// Who picks the roots.
    pub initiator: Initiator,
    /// It begins at the family's least m.
    pub lower: Formula,
    /// So does this.
    pub upper: Formula,
}

impl FamilyBounds {
    /// What needs no evidence: the value is at least 0, and at most the order divided by the pattern's.
    pub fn new(family: Construction, game: &str, initiator: Initiator) -> Result<Self, Rejection> {
        let (least, step) = (family.least(), Pattern::read(game)?.order());
        let lower = within_horizon(Formula::new(least, vec![0], 1, 0))?;
        let upper = within_horizon(Formula::from_fn(least, least, step, |m| (family.order(m) / step) as i64))?;
        Ok(Self { family, game: game.to_owned(), initiator, lower, upper })
    }

    /// The value, if the bounds meet at every m.
    pub fn exact(&self) -> Option<&Formula> {
        (self.lower == self.upper).then_some(&self.lower)
    }

    /// Checks one piece of evidence, and tightens the bounds by it.
    pub fn add(&mut self, evidence: &Evidence, effort: &Effort) -> Result<(), Rejection> {
        match evidence {
            Evidence::Member(m, certificate) if Certificate::FORMATS.contains(&certificate.format.as_str()) => {
                let member = self.family.member(usize::from(*m)).map(|member| member.to_graph6());
                require(member.as_ref() == Some(&certificate.graph6), "the certificate is about another graph")?;
                self.require_game(&certificate.game, certificate.initiator)?;
                certificate.check()?;
                let fixed = |bound: &Formula| within_horizon(bound.except(usize::from(*m), certificate.value.into()));
                (self.lower, self.upper) = (fixed(&self.lower)?, fixed(&self.upper)?);
                Ok(())
            }
            Evidence::Classes(table) => {
                let values = self.check_table(table, &self.family, effort)?.members(&self.family, table);
                [Side::AtLeast, Side::AtMost].into_iter().try_for_each(|side| self.tighten(side, values.clone()))
            }
            Evidence::Cut(table) => {
                let strip = self.family.opened().ok_or(Rejection::OutOfRange("only a ring with no hub is cut"))?;
                let columns = self.check_table(table, &strip, effort)?;
                let side = if self.initiator == Initiator::Max { Side::AtLeast } else { Side::AtMost };
                let bounds =
                    Window::new(&self.family, Pattern::read(&self.game)?, columns, table, effort).bounds(side)?;
                let mut found = [side, side.opposite()].into_iter().zip(bounds).filter(|(_, bound)| bound.is_some());
                found.try_for_each(|(side, bound)| self.tighten(side, bound))
            }
            Evidence::Counts(table) => {
                self.tighten(table.side, table.check(&CountGame::new(&self.family, &self.game, self.initiator)?)?)
            }
            Evidence::Regions(length) => {
                require(self.initiator == Initiator::Min, "regions are for Minimizer initiating")?;
                self.tighten(Side::AtLeast, regions::bound(&self.family, &self.game, usize::from(*length))?)
            }
            Evidence::Stranding(proof) => {
                let applies = self.family.grid_rows() == Some(3) && self.initiator == Initiator::Max;
                require(applies, "stranding is for grids of three rows, with Maximizer initiating")?;
                self.tighten(Side::AtMost, proof.check(&self.game)?)
            }
            Evidence::Shapes(proof) if proof.format == StripProof::FORMAT => self.add_line(&proof.check()?),
            Evidence::Blocks(proof) if proof.format == BlockProof::FORMAT => self.add_line(&proof.check()?),
            Evidence::Member(_, Certificate { format, .. })
            | Evidence::Shapes(StripProof { format, .. })
            | Evidence::Blocks(BlockProof { format, .. }) => Err(Rejection::UnknownFormat(format.clone())),
        }
    }

    fn check_table(&self, table: &Table, family: &Construction, effort: &Effort) -> Result<Columns, Rejection> {
        self.require_game(&table.game, table.initiator)?;
        require(table.measure == Measure::Value, "the table must be one of values")?;
        let columns = Columns::new(family)?;
        table.check_within(&columns.grammar, effort)?;
        Ok(columns)
    }

    fn add_line(&mut self, line: &StripBound) -> Result<(), Rejection> {
        require(self.family.grid_rows() == Some(line.rows), "the bound is about other graphs")?;
        self.require_game(&line.game, line.initiator)?;
        let at = |m| line.at(m).expect("the formula begins where the bound does");
        self.tighten(line.side, Formula::from_fn(line.from, line.from, line.denominator as usize, at))
    }

    fn require_game(&self, game: &str, initiator: Initiator) -> Result<(), Rejection> {
        require(game == self.game && initiator == self.initiator, "it is about another game")
    }

    fn tighten(&mut self, side: Side, other: Option<Formula>) -> Result<(), Rejection> {
        let bound = if side == Side::AtLeast { &mut self.lower } else { &mut self.upper };
        *bound = within_horizon(other.and_then(|other| bound.stronger(side, &other)))?;
        Ok(())
    }
}

fn within_horizon(formula: Option<Formula>) -> Result<Formula, Rejection> {
    formula.ok_or(Rejection::OutOfRange("a bound must show its whole period by m = 4096, with numbers up to 2³²"))
}

impl fmt::Display for FamilyBounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { family, game, initiator, lower, upper } = self;
        write!(f, "{}/{initiator} on {} is ", short_name(game), family.words())?;
        match self.exact() {
            Some(value) => write!(f, "{value}"),
            None => write!(f, "at least {lower}; and at most {upper}"),
        }
    }
}
