//! What a proof for every size says of each of its shapes or classes, and what is played there.
//!
//! Only a file that the checker accepts is read, so all that is in it is within the limits of its format.

mod classes;
mod grids;

use itertools::Itertools;
use matcher_checker::classes::ClassProof;
use matcher_checker::{
    Columns, Construction, CountGame, CountTable, Evidence, FormulaProof, Rejection, Side, Statement, check,
};
use matcher_core::{Budget, Unfinished};
use serde_json::from_slice;

use super::painter::Allowance;
use super::{Analysis, Explanation, Section};
use crate::diagram::rounds;

/// Why a file has no explanation.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    /// The checker does not accept it.
    #[error("rejected: {0}")]
    Rejected(#[from] Rejection),
    /// It is a certificate.
    #[error("this is a certificate of one value, {0}; explain that graph and game instead")]
    OneGraph(String),
    /// The budget ran out.
    #[error("the solver ran out of time")]
    Unfinished(#[from] Unfinished),
}

impl Explanation {
    /// Checks the text of a proof for every size, and sets out its shapes or classes.
    pub fn of_proof(file: &[u8], budget: &Budget) -> Result<Self, ProofError> {
        let (statement, allowance) = (check(file)?, &Allowance::default());
        let sections = match &statement {
            Statement::Strip(_) => vec![match from_slice(file) {
                Ok(proof) => grids::shapes(&proof, allowance),
                Err(_) => grids::blocks(&from_slice(file).map_err(Rejection::from)?)?,
            }],
            Statement::Family(bounds) => {
                let proof: FormulaProof = from_slice(file).map_err(Rejection::from)?;
                let section = |evidence| formula_part(&proof, &bounds.family, evidence, budget, allowance);
                proof.evidence.iter().map(section).try_collect()?
            }
            Statement::Value { .. } => return Err(ProofError::OneGraph(statement.to_string())),
            Statement::Classes(_) => {
                let ClassProof { family, tables, .. } = from_slice(file).map_err(Rejection::from)?;
                let section = |table| classes::section(table, family.grammar(), &family.into(), budget, allowance);
                tables.iter().map(section).try_collect()?
            }
        };
        let notes = sections.is_empty().then(|| "The order alone shows this.".to_owned()).into_iter().collect();
        Ok(Self { title: format!("Proved: {statement}."), notes, sections })
    }
}

fn formula_part(
    proof: &FormulaProof,
    family: &Construction,
    evidence: &Evidence,
    budget: &Budget,
    allowance: &Allowance,
) -> Result<Section, ProofError> {
    let columns = |table, family| -> Result<_, ProofError> {
        Ok(classes::section(table, &Columns::new(family)?.grammar, &classes::COLUMNS, budget, allowance)?)
    };
    Ok(match evidence {
        Evidence::Member(m, certificate) => Section {
            heading: format!("At m = {m}, a certificate gives {}.", rounds(certificate.value.into())),
            notes: Vec::new(),
            positions: Vec::new(),
        },
        Evidence::Classes(table) => columns(table, family)?,
        Evidence::Cut(table) => {
            let strip = family.opened().expect("the proof has been checked");
            let mut section = columns(table, &strip)?;
            section
                .notes
                .insert(0, "The first round cuts the ring open, and the table scores the strip that is left.".into());
            section
        }
        Evidence::Counts(table) => counts(table, &CountGame::new(family, &proof.game, proof.initiator)?),
        Evidence::Shapes(proof) => grids::shapes(proof, allowance),
        Evidence::Blocks(proof) => grids::blocks(proof)?,
        Evidence::Regions(length) => Section {
            heading: format!("Maximizer cuts the graph into regions of {length} cells, and defends each by itself."),
            notes: Vec::new(),
            positions: Vec::new(),
        },
        Evidence::Stranding(pieces) => grids::stranding(pieces, &proof.game, allowance)?,
    })
}

fn counts(table: &CountTable, game: &CountGame) -> Section {
    /// More than the rounds that one position allows.
    const TAGS: i64 = 1 << 32;

    let CountTable { side, threshold, period, gains, .. } = table;
    let analysis = |counts: Vec<usize>| {
        // Each outcome carries its number below its score, which leaves best play as it is and tells us what it was.
        let mut outcomes = Vec::new();
        let best = game.round(&counts, |left| {
            outcomes.push(left.to_vec());
            table.at(left) * TAGS + outcomes.len() as i64
        });
        let case = best.map_or("no copy is left".to_owned(), |best| {
            let left = &outcomes[(best.rem_euclid(TAGS) - 2) as usize];
            format!("a best round leaves {left:?} ({} {})", sign(*side), table.at(left))
        });
        let heading = format!("{counts:?} lasts {} {}:", sign(*side), table.at(&counts));
        Analysis { heading, sketch: Vec::new(), picture: None, cases: vec![(case, None)] }
    };
    Section {
        heading: format!("A bound from {}, by counting.", if *side == Side::AtLeast { "below" } else { "above" }),
        notes: vec![
            "A position is how many copies of the cell are in each state 1, 2, …, whose bits are the linked vertices left.".into(),
            format!("From {threshold} copies in a state on, {period} more add that state's share of {gains:?} to the bound."),
        ],
        positions: game.positions(usize::from(threshold + period)).map(analysis).collect(),
    }
}

fn sign(side: Side) -> char {
    if side == Side::AtLeast { '≥' } else { '≤' }
}
