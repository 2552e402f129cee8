//! Runs a check on one graph.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use matcher_core::Unfinished;
use matcher_graph::Graph;

use super::{Check, Property, Subject, Term, Test};
use crate::{Facts, Named, Verdict};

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
    pub fn judge(&self, facts: &mut Facts) -> Finding {
        let mut finding = Finding::default();
        if self.run(facts, &mut finding).is_err() {
            finding.raise(Verdict::Unfinished, "out of time");
        }
        finding
    }

    fn run(&self, facts: &mut Facts, finding: &mut Finding) -> Result<(), Unfinished> {
        if self.when.map_or(Ok(true), |when| when.is_met(facts))? {
            finding.verdict = Verdict::Holds;
            self.tests.iter().try_for_each(|test| test.run(self.subject, facts, finding))?;
        }
        Ok(())
    }

    /// The subject's exact value, which judging does not always need.
    pub(crate) fn value(&self, facts: &mut Facts) -> Result<Option<usize>, Unfinished> {
        match self.subject {
            Subject::Game(game) => facts.value(game).map(Some),
            Subject::SmallestPacking => facts.smallest_packing().map(Some),
            Subject::Graph => Ok(None),
        }
    }

    /// What the first test expects: in numbers for one graph, or else as a formula.
    pub(crate) fn expected(&self, facts: Option<&mut Facts>) -> String {
        self.tests.first().and_then(|test| test.expected(self.subject, facts).ok()).unwrap_or_default()
    }
}

impl Subject {
    fn reaches(self, number: usize, facts: &mut Facts) -> Result<bool, Unfinished> {
        match self {
            Self::SmallestPacking => Ok(facts.smallest_packing()? >= number),
            _ => facts.lasts(self.game(), number),
        }
    }

    fn compare(self, term: Term, facts: &mut Facts) -> Result<Ordering, Unfinished> {
        let number = term.on(facts)?;
        Ok(if self.reaches(number + 1, facts)? {
            Greater
        } else if self.reaches(number, facts)? {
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
    fn run(&self, subject: Subject, facts: &mut Facts, finding: &mut Finding) -> Result<(), Unfinished> {
        let objection = match *self {
            Self::Is(term) => {
                (subject.compare(term, facts)? != Equal).then(|| format!("the value is not {}", term.name()))
            }
            Self::Either(one, other) => {
                let neither = subject.compare(one, facts)? != Equal && subject.compare(other, facts)? != Equal;
                neither.then(|| format!("the value is neither {} nor {}", one.name(), other.name()))
            }
            Self::AtLeast(term) | Self::AtMost(term) => {
                let (wrong_side, word) = if let Self::AtLeast(_) = self { (Less, "under") } else { (Greater, "over") };
                let side = subject.compare(term, facts)?;
                finding.attains = side == Equal && term.on(facts)? > 0;
                (side == wrong_side).then(|| format!("the value is {word} {}", term.name()))
            }
            Self::Above(term) | Self::Below(term) => {
                let (side, word) = if let Self::Below(_) = self { (Less, "under") } else { (Greater, "over") };
                (subject.compare(term, facts)? != side).then(|| format!("the value is not {word} {}", term.name()))
            }
            Self::Perfect => (!facts.is_perfect(subject.game())?).then(|| "it is not perfect".to_owned()),
            Self::Imperfect => facts.is_perfect(subject.game())?.then(|| "it is perfect".to_owned()),
            Self::PerfectIff(Property(name, holds)) => {
                (finding.perfect, finding.member) = (facts.is_perfect(subject.game())?, holds(facts)?);
                match (finding.perfect, finding.member) {
                    (true, false) => Some(format!("it is perfect, yet it is false that {name}")),
                    (false, true) => Some(format!("it is not perfect, yet {name}")),
                    _ => None,
                }
            }
            Self::WinningOpenings(described, fits) => {
                let stray = stray_opening(facts, subject.game(), fits)?;
                stray.map(|vertex| format!("the winning opening {vertex} is not {described}"))
            }
            Self::Has(Property(name, holds)) => (!holds(facts)?).then(|| format!("it is false that {name}")),
            Self::If(Property(_, holds), test) => {
                finding.member = holds(facts)?;
                return if finding.member { test.run(subject, facts, finding) } else { Ok(()) };
            }
            Self::Misprint { printed, false_when: Property(name, holds) } => {
                let mut as_printed = Finding::default();
                printed.run(subject, facts, &mut as_printed)?;
                match (as_printed.verdict == Verdict::Refuted, holds(facts)?) {
                    (true, true) => {
                        let (formula, number) =
                            (printed.expected(subject, None)?, printed.expected(subject, Some(facts))?);
                        finding.raise(Verdict::Erratum, format!("the paper prints {formula}, which is {number} here"));
                        None
                    }
                    (true, false) => Some(format!("the printed statement should fail only when {name}")),
                    (false, true) => Some(format!("the erratum listed for {name} no longer shows")),
                    (false, false) => None,
                }
            }
            Self::SlopeUnderOne => {
                finding.raise(Verdict::NeedsProof, "only a proof for every m can settle a limit: see --prove");
                None
            }
            Self::Play(strategy) => return strategy.judge(subject.game(), facts, finding),
        };
        objection.into_iter().for_each(|note| finding.raise(Verdict::Refuted, note));
        Ok(())
    }

    fn expected(&self, subject: Subject, mut facts: Option<&mut Facts>) -> Result<String, Unfinished> {
        let mut show = |term: Term| match facts.as_deref_mut() {
            Some(facts) => term.on(facts).map(|number| number.to_string()),
            None => Ok(term.name().to_owned()),
        };
        Ok(match *self {
            Self::Is(term) => show(term)?,
            Self::Either(one, other) => format!("{} or {}", show(one)?, show(other)?),
            Self::AtLeast(term) => format!("≥ {}", show(term)?),
            Self::AtMost(term) => format!("≤ {}", show(term)?),
            Self::Above(term) => format!("> {}", show(term)?),
            Self::Below(term) => format!("< {}", show(term)?),
            Self::Perfect | Self::Imperfect => perfection(matches!(self, Self::Perfect), subject.game(), facts),
            Self::PerfectIff(Property(name, holds)) => match facts {
                Some(facts) => perfection(holds(facts)?, subject.game(), Some(facts)),
                None => format!("perfect iff {name}"),
            },
            Self::WinningOpenings(described, _) => format!("every winning opening is {described}"),
            Self::Has(Property(name, _)) => name.to_owned(),
            Self::If(_, test) | Self::Misprint { printed: test, .. } => test.expected(subject, facts)?,
            Self::SlopeUnderOne => String::new(),
            Self::Play(strategy) => strategy.aim(subject.game()).expected(subject, facts)?,
        })
    }
}

/// A winning opening that does not fit its description.
fn stray_opening(facts: &mut Facts, game: Named, fits: fn(&Graph, usize) -> bool) -> Result<Option<usize>, Unfinished> {
    if facts.is_perfect(game)? {
        for vertex in 0..facts.graph.order() {
            if !fits(facts.graph, vertex) && facts.is_winning_opening(game, vertex)? {
                return Ok(Some(vertex));
            }
        }
    }
    Ok(None)
}

fn perfection(perfect: bool, game: Named, facts: Option<&mut Facts>) -> String {
    match (facts.map(|facts| facts.graph.order().div_ceil(game.game().pattern.order())), perfect) {
        (Some(all), true) => all.to_string(),
        (Some(all), false) => format!("< {all}"),
        (None, true) => "perfect".to_owned(),
        (None, false) => "not perfect".to_owned(),
    }
}
