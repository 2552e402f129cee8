//! Runs a check on one graph.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use matcher_core::{Named, Unfinished};

use super::{Check, Subject, Term, Test, Vertex};
use crate::{Case, Verdict};

/// What one check found on one graph.
#[derive(Debug, Default)]
pub struct Finding {
    /// The outcome.
    pub verdict: Verdict,
    /// Why, unless it simply holds.
    pub note: String,
    /// The graph attains a bound. One with no copy of the pattern, where 0 ≥ 0, does not count.
    pub attains: bool,
    /// It is on the game's side of an "if and only if".
    pub perfect: bool,
    /// It is in the class that the check names.
    pub member: bool,
    /// The rounds that a strategy was held to.
    pub rounds: Option<usize>,
}

impl Finding {
    /// Keeps the graver of this verdict and the one so far.
    pub(crate) fn raise(&mut self, verdict: Verdict, note: impl Into<String>) {
        if verdict > self.verdict {
            (self.verdict, self.note) = (verdict, note.into());
        }
    }
}

impl Check {
    /// Checks one graph.
    pub fn judge(&self, case: &mut Case) -> Finding {
        let mut finding = Finding::default();
        if self.run(case, &mut finding).is_err() {
            finding.raise(Verdict::Unfinished, case.shortage());
        }
        finding
    }

    fn run(&self, case: &mut Case, finding: &mut Finding) -> Result<(), Unfinished> {
        if self.when.map_or(Ok(true), |when| when.property.holds(case))? {
            case.may_start()?;
            finding.verdict = Verdict::Holds;
            self.tests.iter().try_for_each(|test| test.run(self.subject, case, finding))?;
        }
        Ok(())
    }

    /// The subject's exact value, which judging does not always need.
    pub(crate) fn value(&self, case: &mut Case) -> Result<Option<usize>, Unfinished> {
        match self.subject {
            Subject::Game(game) => {
                case.bounds(game).exact().map_or_else(|| case.may_start().and_then(|()| case.value(game)), Ok).map(Some)
            }
            Subject::SmallestPacking => case.smallest_packing().map(Some),
            Subject::Graph => Ok(None),
        }
    }

    /// What the first test expects: in numbers for one graph, or else as a formula.
    pub fn expected(&self, case: Option<&mut Case>) -> String {
        self.tests.first().and_then(|test| test.expected(self.subject, case).ok()).unwrap_or_default()
    }

    /// The same for the test that the paper prints, where that is an erratum.
    pub fn expected_in_print(&self, case: Option<&mut Case>) -> Option<String> {
        self.printed()?.expected(self.subject, case).ok()
    }
}

impl Subject {
    fn reaches(self, number: usize, case: &mut Case) -> Result<bool, Unfinished> {
        match self {
            Self::SmallestPacking => Ok(case.smallest_packing()? >= number),
            _ => case.lasts(self.game(), number),
        }
    }

    fn compare(self, term: Term, case: &mut Case) -> Result<Ordering, Unfinished> {
        let number = term.on(case)?;
        Ok(if self.reaches(number + 1, case)? {
            Greater
        } else if self.reaches(number, case)? {
            Equal
        } else {
            Less
        })
    }

    fn game(self) -> Named {
        let Self::Game(game) = self else { panic!("the table gives a test about a game to a check that names none") };
        game
    }
}

impl Test {
    fn run(&self, subject: Subject, case: &mut Case, finding: &mut Finding) -> Result<(), Unfinished> {
        let objection = match *self {
            Self::Is(term) => (subject.compare(term, case)? != Equal).then(|| format!("the value is not {term}")),
            Self::Either(one, other) => {
                let neither = subject.compare(one, case)? != Equal && subject.compare(other, case)? != Equal;
                neither.then(|| format!("the value is neither {one} nor {other}"))
            }
            Self::AtLeast(term) | Self::AtMost(term) => {
                let (wrong_side, word) = if let Self::AtLeast(_) = self { (Less, "under") } else { (Greater, "over") };
                let side = subject.compare(term, case)?;
                finding.attains = side == Equal && term.on(case)? > 0;
                (side == wrong_side).then(|| format!("the value is {word} {term}"))
            }
            Self::Above(term) | Self::Below(term) => {
                let (side, word) = if let Self::Below(_) = self { (Less, "under") } else { (Greater, "over") };
                (subject.compare(term, case)? != side).then(|| format!("the value is not {word} {term}"))
            }
            Self::Perfect => (!case.is_perfect(subject.game())?).then(|| "it is not perfect".to_owned()),
            Self::Imperfect => case.is_perfect(subject.game())?.then(|| "it is perfect".to_owned()),
            Self::PerfectIff(property) => {
                (finding.perfect, finding.member) = (case.is_perfect(subject.game())?, property.holds(case)?);
                match (finding.perfect, finding.member) {
                    (true, false) => Some(format!("it is perfect, yet it is false that {property}")),
                    (false, true) => Some(format!("it is not perfect, yet {property}")),
                    _ => None,
                }
            }
            Self::WinningOpenings(described) => {
                let stray = stray_opening(case, subject.game(), described)?;
                stray.map(|vertex| format!("the winning opening {vertex} is not {described}"))
            }
            Self::Has(property) => (!property.holds(case)?).then(|| format!("it is false that {property}")),
            Self::If(property, test) => {
                finding.member = property.holds(case)?;
                return if finding.member { test.run(subject, case, finding) } else { Ok(()) };
            }
            Self::Misprint { printed, false_when: property } => {
                let mut as_printed = Finding::default();
                printed.run(subject, case, &mut as_printed)?;
                match (as_printed.verdict == Verdict::Refuted, property.holds(case)?) {
                    (true, true) => {
                        let (formula, number) =
                            (printed.expected(subject, None)?, printed.expected(subject, Some(case))?);
                        finding.raise(Verdict::Erratum, format!("the paper prints {formula}, which is {number} here"));
                        None
                    }
                    (true, false) => Some(format!("the printed statement should fail only when {property}")),
                    (false, true) => Some(format!("the erratum listed for {property} no longer shows")),
                    (false, false) => None,
                }
            }
            Self::Slope(..) => {
                finding.raise(Verdict::NeedsProof, "only a proof for every m can settle a limit: see --prove");
                None
            }
            Self::Play(strategy) => return strategy.judge(subject.game(), case, finding),
        };
        objection.into_iter().for_each(|note| finding.raise(Verdict::Refuted, note));
        Ok(())
    }

    fn expected(&self, subject: Subject, mut case: Option<&mut Case>) -> Result<String, Unfinished> {
        let mut show = |term: Term| match case.as_deref_mut() {
            Some(case) => term.on(case).map(|number| number.to_string()),
            None => Ok(term.to_string()),
        };
        Ok(match *self {
            Self::Is(term) => show(term)?,
            Self::Either(one, other) => format!("{} or {}", show(one)?, show(other)?),
            Self::AtLeast(term) => format!("≥ {}", show(term)?),
            Self::AtMost(term) => format!("≤ {}", show(term)?),
            Self::Above(term) => format!("> {}", show(term)?),
            Self::Below(term) => format!("< {}", show(term)?),
            Self::Perfect | Self::Imperfect => perfection(matches!(self, Self::Perfect), subject.game(), case),
            Self::PerfectIff(property) => match case {
                Some(case) => perfection(property.holds(case)?, subject.game(), Some(case)),
                None => format!("perfect iff {property}"),
            },
            Self::WinningOpenings(described) => format!("every winning opening is {described}"),
            Self::Has(property) => property.to_string(),
            Self::If(_, test) | Self::Misprint { printed: test, .. } => test.expected(subject, case)?,
            Self::Slope(..) => String::new(),
            Self::Play(strategy) => strategy.aim(subject.game()).expected(subject, case)?,
        })
    }
}

/// A winning opening that does not fit its description.
fn stray_opening(case: &mut Case, game: Named, kind: Vertex) -> Result<Option<usize>, Unfinished> {
    if case.is_perfect(game)? {
        for vertex in 0..case.graph.order() {
            if !kind.describes(case.graph, vertex) && case.is_winning_opening(game, vertex)? {
                return Ok(Some(vertex));
            }
        }
    }
    Ok(None)
}

fn perfection(perfect: bool, game: Named, case: Option<&mut Case>) -> String {
    match (case.map(|case| case.graph.order().div_ceil(game.game().pattern.order())), perfect) {
        (Some(all), true) => all.to_string(),
        (Some(all), false) => format!("< {all}"),
        (None, true) => "perfect".to_owned(),
        (None, false) => "not perfect".to_owned(),
    }
}
