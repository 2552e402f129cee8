//! Builds and checks the proofs that bear on claims, and decides which claims follow from them for every size.
//!
//! The checker vouches for each lemma. The steps from lemmas to claims are in this folder, and docs/claims.md lists
//! them as part of what must be trusted.

mod classes;
mod finite;
mod sizes;

use itertools::Itertools;
use matcher_checker::classes::Flaw;
use matcher_checker::{Rejection, Statement};
use matcher_core::{Budget, Named, threads};
use matcher_families::Family;
use matcher_prover::ProveError;
use matcher_prover::classes::{ClassStatement, Family as Graphs, Theorem, prove as prove_classes};
use rayon::prelude::*;

use crate::{Check, Claim, Over, Row, Verdict};

/// What the proofs say about one check.
#[derive(Clone, Debug, Default)]
pub(crate) struct Proof {
    /// Whether they imply the whole claim, its other checks included.
    is_whole: bool,
    /// The checked statements.
    statements: String,
    /// `Refuted` if the checker rejected a proof, or `Unfinished` if one could not be built; and why.
    pub failure: Option<(Verdict, String)>,
}

impl Proof {
    /// Adds to a row what the proofs say.
    pub fn apply(&self, row: &mut Row) {
        if row.verdict == Verdict::NotApplicable {
            return;
        }
        row.proof.clone_from(&self.statements);
        match (&self.failure, row.verdict) {
            (Some((verdict, why)), found)
                if found <= Verdict::Proved || (*verdict == Verdict::Refuted && found < *verdict) =>
            {
                (row.verdict, row.note) = (*verdict, why.clone());
            }
            (Some((_, why)), Verdict::Erratum) => row.note += &format!("; {why}"),
            (None, Verdict::Holds | Verdict::NeedsProof) if self.is_whole => {
                (row.verdict, row.note) = (Verdict::Proved, String::new());
            }
            (None, Verdict::Erratum) if self.is_whole => row.note += "; the corrected claim is proved",
            _ => {}
        }
    }
}

/// Something to prove. Several checks may rest on one lemma.
#[derive(Clone, PartialEq)]
enum Lemma {
    /// Bounds on a game, for every member of a family sized by m.
    Bounds(Family, Named),
    /// Theorems about every tree, or every MOP. Unless they are just the claim, it can be true though they are false.
    Classes { graphs: Graphs, theorems: Vec<Theorem>, is_the_claim: bool },
    /// The values of some games on some graphs.
    Values(finite::Values),
    /// Which sets of vertices of one rook graph hold no P3. This is tried here, set by set.
    RookResidue,
}

impl Lemma {
    /// The lemma for each family of a check, or for its witness, where one is known.
    fn all_for(claim: &Claim, check: &Check) -> Vec<Option<Self>> {
        let in_family = |&family: &Family| {
            finite::lemma(check, family)
                .or_else(|| sizes::lemma(check, family))
                .or_else(|| classes::lemma(check, family))
        };
        match claim.graphs_of(check) {
            Over::Families(families) => families.iter().map(in_family).collect(),
            Over::Witness(graph6) => vec![finite::on_graphs(check, vec![Over::graph(graph6)])],
        }
    }

    fn prove(&self, budget: &Budget) -> Result<Accepted, ProveError> {
        Ok(match self {
            Self::Bounds(family, game) => Accepted::Files(sizes::prove(*family, *game, budget)?),
            Self::Classes { graphs, theorems, is_the_claim } => match prove_classes(*graphs, theorems, budget) {
                Err(ProveError::Rejected(Rejection::Classes(Flaw::FalseTheorem(_)))) if !is_the_claim => {
                    Accepted::Tried(None)
                }
                proof => Accepted::Theorems(proof?.statement),
            },
            Self::Values(values) => Accepted::Files(values.certify(budget)?),
            Self::RookResidue => Accepted::Tried(finite::rook_residue()),
        })
    }

    fn implies(&self, accepted: &Accepted, check: &Check, budget: &Budget) -> bool {
        match (self, accepted) {
            (Self::Bounds(family, _), Accepted::Files(statements)) => {
                matches!(&statements[..], [Statement::Family(bounds)] if sizes::implies(bounds, check, *family))
            }
            (Self::Classes { graphs, theorems, .. }, Accepted::Theorems(proved)) => {
                (graphs, theorems) == (&proved.family, &proved.theorems)
            }
            (Self::Values(values), Accepted::Files(statements)) => values.imply(statements, check, budget),
            (Self::RookResidue, Accepted::Tried(statement)) => statement.is_some(),
            _ => false,
        }
    }
}

/// What was found true of a lemma.
enum Accepted {
    Files(Vec<Statement>),
    Theorems(ClassStatement),
    /// A statement that was tried, if it turned out true.
    Tried(Option<&'static str>),
}

impl Accepted {
    fn words(&self) -> Vec<String> {
        match self {
            // The `proof` column puts semicolons between statements.
            Self::Files(statements) => {
                statements.iter().map(|statement| statement.to_string().replace(';', ",")).collect()
            }
            Self::Theorems(proved) => proved.theorems.iter().map(|theorem| theorem.about(proved.family)).collect(),
            Self::Tried(statement) => statement.iter().map(ToString::to_string).collect(),
        }
    }
}

/// A proof for each check of each claim. The lemmas are proved side by side, each within a fresh budget.
pub(crate) fn prove(claims: &[&Claim], budget: &(dyn Fn() -> Budget + Sync)) -> Vec<Vec<Proof>> {
    let mut lemmas = Vec::new();
    for lemma in
        claims.iter().flat_map(|claim| claim.checks.iter().flat_map(|check| Lemma::all_for(claim, check))).flatten()
    {
        if !lemmas.contains(&lemma) {
            lemmas.push(lemma);
        }
    }
    let prove = |lemma: &Lemma| lemma.prove(&budget());
    let results: Vec<_> = match threads::pool(budget().threads().min(lemmas.len())) {
        Ok(pool) => pool.install(|| lemmas.par_iter().with_max_len(1).map(prove).collect()),
        Err(_) => lemmas.iter().map(prove).collect(),
    };
    let results = lemmas.into_iter().zip(results).collect_vec();
    claims.iter().map(|claim| conclude(claim, &results, &budget())).collect()
}

fn conclude(claim: &Claim, results: &[(Lemma, Result<Accepted, ProveError>)], budget: &Budget) -> Vec<Proof> {
    let mut is_whole = true;
    let mut proof_of = |check: &Check| {
        let (mut statements, mut failure) = (Vec::new(), None);
        for wanted in Lemma::all_for(claim, check) {
            match results.iter().find(|(lemma, _)| Some(lemma) == wanted.as_ref()) {
                Some((lemma, Ok(accepted))) => {
                    statements.extend(accepted.words());
                    is_whole &= lemma.implies(accepted, check, budget);
                }
                Some((_, Err(error))) => {
                    // A proof that could not be built says nothing against the claim.
                    let verdict = match error {
                        ProveError::Rejected(_) => Verdict::Refuted,
                        _ => Verdict::Unfinished,
                    };
                    failure = failure.max(Some((verdict, format!("no proof: {error}"))));
                    is_whole = false;
                }
                None => is_whole = false,
            }
        }
        Proof { is_whole: false, statements: statements.into_iter().unique().join("; "), failure }
    };
    let proofs = claim.checks.iter().map(&mut proof_of).collect_vec();
    proofs.into_iter().map(|proof| Proof { is_whole, ..proof }).collect()
}

#[cfg(test)]
mod tests;
