//! The file format of class proofs about trees and MOPs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Effort, Family, Flaw, Measure, Table, Theorem};
use crate::Initiator;

/// Tables for one family, and theorems that follow from them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassProof {
    /// [`ClassProof::FORMAT`].
    pub format: String,
    /// The graphs that it is about.
    pub family: Family,
    /// What it claims about them, besides that the tables are right.
    pub theorems: Vec<Theorem>,
    /// Tables over the family's grammar.
    pub tables: Vec<Table>,
}

/// What a table computes, and for which game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Scored {
    /// The pattern.
    pub game: String,
    /// Who picks the roots.
    pub initiator: Initiator,
    /// The value, or perfection.
    pub measure: Measure,
}

/// What a class proof proves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClassStatement {
    /// The graphs that it is about.
    pub family: Family,
    /// The tables that are right on all of them, each with its number of classes of parts that lack no terminal.
    pub tables: Vec<(Scored, usize)>,
    /// The theorems that hold for all of them.
    pub theorems: Vec<Theorem>,
}

impl ClassProof {
    /// The name and version of this format.
    pub const FORMAT: &'static str = "matcher-class-proof/1";

    /// Checks every table and every theorem.
    pub fn check(&self) -> Result<ClassStatement, Flaw> {
        self.check_within(&Effort::default())
    }

    /// The same, with a way to stop early.
    pub fn check_within(&self, effort: &Effort) -> Result<ClassStatement, Flaw> {
        let Self { format, family, theorems, tables } = self;
        if format != Self::FORMAT || tables.len() > 32 || theorems.len() > 32 || tables.len() + theorems.len() == 0 {
            return Err(Flaw::Malformed("a class proof has a table or a theorem, and at most 32 of each"));
        }
        tables.iter().try_for_each(|table| table.check_within(family.grammar(), effort))?;
        theorems.iter().try_for_each(|theorem| theorem.check(*family, tables, effort))?;
        let tables = tables.iter().map(|table| (table.scored(), table.count(table.classes.len() - 1))).collect();
        Ok(ClassStatement { family: *family, tables, theorems: theorems.clone() })
    }
}

impl Table {
    /// What it claims to compute.
    pub fn scored(&self) -> Scored {
        Scored { game: self.game.clone(), initiator: self.initiator, measure: self.measure }
    }
}

impl Scored {
    pub(super) fn among(self, tables: &[Table]) -> Result<&Table, Flaw> {
        tables.iter().find(|table| table.scored() == self).ok_or(Flaw::NoTable(self))
    }
}

impl fmt::Display for Scored {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let measure = if self.measure == Measure::Value { "the value of" } else { "perfection for" };
        write!(f, "{measure} {}/{}", self.game.escape_debug(), self.initiator)
    }
}

/// The theorems, or the tables if there is no theorem.
impl fmt::Display for ClassStatement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let family = self.family;
        let table = |(scored, count): &(_, _)| format!("a table of {count} classes gives {scored} on every {family}");
        let parts: Vec<_> = match self.theorems[..] {
            [] => self.tables.iter().map(table).collect(),
            _ => self.theorems.iter().map(|theorem| theorem.about(family)).collect(),
        };
        f.write_str(&parts.join("; "))
    }
}
