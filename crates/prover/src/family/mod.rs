//! Finds a game's value on every member of a family, or else the best bounds, with no parameter to choose.

mod counts;
mod grids;
mod series;
mod stranding;

use matcher_checker::classes::{Effort, Flaw, Measure, Table};
use matcher_checker::{Columns, Construction, Evidence, FamilyBounds, FormulaProof, Layout, Rejection};
use matcher_core::{Budget, Game, Player};
use num_rational::Ratio;

use crate::classes::{learn, within};
use crate::{ProveError, certify, initiator_of, spelled};
pub use series::construction;

/// Classes that have not closed by this many, for one set of terminals, are taken not to close.
const MOST_CLASSES: usize = 150;
/// The same, after another method has had its turn. The solver slows down sharply as the classes multiply.
const MOST_CLASSES_TO_IMPROVE: usize = 30;
/// The largest region that is tried. Each vertex more doubles the work.
const MOST_REGION_ORDER: usize = 18;
/// The largest member that gets a certificate of its own.
const MOST_CERTIFIED_ORDER: usize = 40;

/// A proof, and what the checker says that it proves.
#[derive(Clone, Debug)]
pub struct Proved {
    /// The contents of its file.
    pub proof: FormulaProof,
    /// The value or the bounds.
    pub statement: FamilyBounds,
}

impl Proved {
    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.proof).expect("a proof holds only text and numbers") + "\n"
    }
}

/// Proves the value of `game` on every member of `family`, or else the best bounds that it can.
///
/// The result is the same on every machine. The checker has accepted each part of it.
///
/// ```
/// use matcher_core::Budget;
///
/// let proved = matcher_prover::prove_formula(&"prism".parse()?, &"star/min".parse()?, &Budget::default())?;
/// assert_eq!(proved.statement.to_string(), "star/min on the prism with m rungs is ⌈m/2⌉ for every m ≥ 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn prove_formula(family: &Construction, game: &Game, budget: &Budget) -> Result<Proved, ProveError> {
    let statement = FamilyBounds::new(family.clone(), &spelled(&game.pattern), initiator_of(game))?;
    let mut dossier = Dossier { family, game, budget, statement, evidence: Vec::new(), failures: Vec::new() };
    if family.layout() == Layout::Clique {
        dossier.attempt(counts::gather)?;
    } else if !grids::gather(&mut dossier)? {
        dossier.attempt(Dossier::gather_classes)?;
        dossier.attempt(Dossier::gather_regions)?;
    }
    if dossier.evidence.is_empty() {
        return Err(ProveError::NotFound(dossier.failures.join("; ")));
    }
    dossier.gather_members()?;
    let Dossier { statement, evidence, .. } = dossier;
    let (format, family, game) = (FormulaProof::FORMAT.to_owned(), family.to_string(), statement.game.clone());
    Ok(Proved { proof: FormulaProof { format, family, game, initiator: statement.initiator, evidence }, statement })
}

/// The evidence so far, and what it proves.
struct Dossier<'a> {
    family: &'a Construction,
    game: &'a Game,
    budget: &'a Budget,
    statement: FamilyBounds,
    evidence: Vec<Evidence>,
    /// What was tried in vain.
    failures: Vec<String>,
}

impl Dossier<'_> {
    /// Tries a method, unless the value is already known.
    fn attempt(&mut self, method: impl FnOnce(&mut Self) -> Result<(), ProveError>) -> Result<(), ProveError> {
        if self.statement.exact().is_none() {
            match method(self) {
                Err(ProveError::NotFound(failure)) => self.failures.push(failure),
                other => other?,
            }
        }
        Ok(())
    }

    /// Has the checker look at `evidence`, and keeps it if it tightens a bound.
    fn add(&mut self, evidence: Evidence) -> Result<(), ProveError> {
        let before = self.statement.clone();
        match within(self.budget, |effort| self.statement.add(&evidence, effort))? {
            Err(Rejection::Classes(limit @ Flaw::TooHard)) => return Err(ProveError::NotFound(limit.to_string())),
            checked => checked?,
        }
        self.evidence.extend((self.statement != before).then_some(evidence));
        Ok(())
    }

    /// A ring has far more classes than its strip, so cutting it open comes first.
    fn gather_classes(&mut self) -> Result<(), ProveError> {
        let mut most_classes = if self.evidence.is_empty() { MOST_CLASSES } else { MOST_CLASSES_TO_IMPROVE };
        if let Some(strip) = self.family.opened() {
            self.add(Evidence::Cut(self.learn(&strip, most_classes)?))?;
            self.gather_members()?;
            most_classes = MOST_CLASSES_TO_IMPROVE;
        }
        if self.statement.exact().is_none() {
            self.add(Evidence::Classes(self.learn(self.family, most_classes)?))?;
        }
        Ok(())
    }

    fn learn(&self, family: &Construction, most_classes: usize) -> Result<Table, ProveError> {
        let too_wide = |_| ProveError::NotFound("the cell is too wide for a table of classes".to_owned());
        let grammar = Columns::new(family).map_err(too_wide)?.grammar;
        Ok(learn(&grammar, self.game, Measure::Value, most_classes, self.budget)?)
    }

    fn gather_regions(&mut self) -> Result<(), ProveError> {
        if self.game.initiator == Player::Max || !is_p3(self.game) {
            let limit = "regions bound only star, stripe and unrooted with Minimizer initiating";
            return Err(ProveError::NotFound(limit.to_owned()));
        }
        // The best of several lengths at each m would be unreadable, so only the steepest is kept.
        let slope = |bounds: &FamilyBounds| Ratio::new(bounds.lower.gain(), bounds.lower.period() as i64);
        let mut steepest = (slope(&self.statement), None);
        for length in 1..=MOST_REGION_ORDER / (self.family.order(1) - self.family.order(0)) {
            if self.budget.is_spent() {
                return Err(ProveError::Unfinished);
            }
            let (regions, mut bounds) = (Evidence::Regions(length as u8), self.statement.clone());
            bounds.add(&regions, &Effort::default())?;
            if slope(&bounds) > steepest.0 {
                steepest = (slope(&bounds), Some(regions));
            }
        }
        let failure = || ProveError::NotFound(format!("no region of up to {MOST_REGION_ORDER} vertices gives a bound"));
        self.add(steepest.1.ok_or_else(failure)?)
    }

    /// Settles, one by one, the small members on which the bounds have not yet become regular.
    fn gather_members(&mut self) -> Result<(), ProveError> {
        let regular_from = self.statement.lower.regular_from().max(self.statement.upper.regular_from());
        for m in (self.family.least()..regular_from).take_while(|&m| self.family.order(m) <= MOST_CERTIFIED_ORDER) {
            if self.statement.lower.at(m as u64) != self.statement.upper.at(m as u64) {
                let member = self.family.member(m).expect("it is small");
                self.add(Evidence::Member(m as u16, certify(&member, self.game, self.budget)?))?;
            }
        }
        Ok(())
    }
}

fn is_p3(game: &Game) -> bool {
    ["star", "stripe", "unrooted"].contains(&game.pattern.name())
}
