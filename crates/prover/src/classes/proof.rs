//! Puts tables and theorems together, and has them checked.

use itertools::Itertools;
use matcher_checker::Rejection;
use matcher_checker::classes::{ClassProof, ClassStatement, Family, Flaw, Measure, Scored, Table, Theorem};
use matcher_core::tables::{MopTable, TreeTable};
use matcher_core::{Budget, Game};
use serde::Serialize;

use super::learn::{learn_from, within};
use super::oracle::Oracle;
use crate::{ProveError, initiator_of, spelled};

/// The limits on learning a table that does not ship. They end a search that does not close within seconds.
const MOST_CLASSES: usize = 24;
const MOST_ORDER: usize = 48;

/// A class proof that the checker has accepted.
#[derive(Clone, Debug, Serialize)]
pub struct Proof {
    /// What the checker says that it proves.
    pub statement: ClassStatement,
    /// The contents of its file.
    pub file: ClassProof,
}

impl Proof {
    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.file).expect("a proof has only strings for keys") + "\n"
    }
}

/// Proves `theorems` about every member of `family`. If one is false, the error is [`ProveError::Rejected`].
pub fn prove(family: Family, theorems: &[Theorem], budget: &Budget) -> Result<Proof, ProveError> {
    checked(family, tables_for(family, theorems, budget)?, theorems.to_vec(), budget)
}

/// Proves a table of `game`: of its value on every tree, or of whether each MOP is perfect for it.
pub fn prove_table(family: Family, game: &Game, budget: &Budget) -> Result<Proof, ProveError> {
    checked(family, vec![table(family, game, shipped_measure(family), budget)?], Vec::new(), budget)
}

/// The solver's own table of `game`, as a class proof holds it: of values for trees, and of perfection for MOPs.
pub fn shipped_table(family: Family, game: &Game) -> Option<Table> {
    let entries = match family {
        Family::Tree => TreeTable::of(game)?.entries(),
        Family::Mop => MopTable::of(game)?.entries(),
    };
    Some(Table {
        game: spelled(&game.pattern),
        initiator: initiator_of(game),
        measure: shipped_measure(family),
        classes: entries.classes.to_vec(),
        steps: entries.steps.iter().map(|steps| steps.to_vec()).collect(),
    })
}

fn shipped_measure(family: Family) -> Measure {
    if family == Family::Tree { Measure::Value } else { Measure::Perfect }
}

fn table(family: Family, game: &Game, measure: Measure, budget: &Budget) -> Result<Table, ProveError> {
    match shipped_table(family, game).filter(|table| table.measure == measure) {
        Some(table) => Ok(table),
        None => Ok(learn_from(Oracle::new(family.grammar(), game, measure, MOST_ORDER, budget), MOST_CLASSES)?),
    }
}

pub(super) fn tables_for(family: Family, theorems: &[Theorem], budget: &Budget) -> Result<Vec<Table>, ProveError> {
    let mut needs: Vec<Scored> = Vec::new();
    for need in theorems.iter().flat_map(Theorem::needs) {
        if !needs.contains(&need) {
            needs.push(need);
        }
    }
    let table = |Scored { game, initiator, measure }| {
        let game = format!("{game}/{initiator}").parse().map_err(|_| Rejection::from(Flaw::BadGame(game)))?;
        table(family, &game, measure, budget)
    };
    needs.into_iter().map(table).try_collect()
}

pub(super) fn checked(
    family: Family,
    tables: Vec<Table>,
    theorems: Vec<Theorem>,
    budget: &Budget,
) -> Result<Proof, ProveError> {
    let file = ClassProof { format: ClassProof::FORMAT.to_owned(), family, theorems, tables };
    match within(budget, |effort| file.check_within(effort))? {
        Ok(statement) => Ok(Proof { statement, file }),
        Err(flaw @ Flaw::TooHard) => Err(ProveError::NotFound(flaw.to_string())),
        Err(flaw) => Err(Rejection::from(flaw).into()),
    }
}
