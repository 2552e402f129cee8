//! Checks that a table's score obeys the rule for one round, on every position.
//!
//! An opening is worth the least, over its replies, of the points for the round and for what is left. The score is the
//! measure, by induction on the number of vertices, if no position has an opening that is worth more than its points,
//! every position with an opening has one that is worth as much, and the score is right when there is no opening.

use super::closure::{Question, counterexample};
use super::copies::Place;
use super::replies::{Id, NO_PART, Replies};
use super::{Case, Effort, Flaw, Grammar, Measure, Table};
use crate::Initiator;

pub(super) fn check(table: &Table, grammar: &Grammar, effort: &Effort) -> Result<(), Flaw> {
    let mut replies = Replies::new(table, grammar, effort)?;
    let cases: Vec<_> = grammar.cases().iter().collect();
    let found = match counterexample(&mut Beaten(&mut replies, effort), grammar, &cases, effort)? {
        None => counterexample(&mut Unreached(&mut replies, grammar, effort), grammar, &cases, effort)?,
        found => found,
    };
    found.map_or(Ok(()), |term| Err(Flaw::WrongTable(super::Witness::new(term, grammar))))
}

/// The profiles of a case's parts, as two.
pub(super) fn pair<S>(parts: &[&S], profile: impl Fn(&S) -> Id) -> [Id; 2] {
    [0, 1].map(|place| parts.get(place).map_or(NO_PART, |part| profile(part)))
}

/// Is some opening worth more than its position? The summaries of a part are its profiles.
struct Beaten<'a, 'b>(&'b mut Replies<'a>, &'a Effort<'a>);

impl Question for Beaten<'_, '_> {
    type Summary = Id;

    fn build(&mut self, case: &Case, parts: &[&Id]) -> Result<Vec<Id>, Flaw> {
        let (replies, parts, mut built) = (&mut *self.0, pair(parts, |&id| id), Vec::new());
        for opening in replies.openings(case, parts) {
            let id = replies.join(case, opening, parts)?;
            let is_unopened_graph = case.kind == 0 && opening == Place::Outside;
            // A score of 0 is the most that Minimizer can hope for.
            let is_unbeatable = replies.table.initiator == Initiator::Min && replies.is_dead(id);
            if !(is_unopened_graph || is_unbeatable || replies.get(id).is_illegal() || replies.is_at_most(id, 0)) {
                built.push(id);
            }
        }
        Ok(built)
    }

    fn group(&self, &id: &Id) -> Option<u32> {
        Some(2 * u32::from(self.0.get(id).class) + u32::from(self.0.get(id).is_opened))
    }

    fn covers(&self, &a: &Id, &b: &Id) -> Result<bool, Flaw> {
        self.1.spend(4).map(|()| self.0.favours(a, b))
    }
}

/// Does some position have only openings that are worth less than it, or no opening and the wrong score?
struct Unreached<'a, 'b>(&'b mut Replies<'a>, &'a Grammar, &'a Effort<'a>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Openings {
    /// The profile for openings elsewhere.
    elsewhere: Id,
    /// The profiles of the openings within, less those that are sure to fall short or that another is sure to match.
    within: Vec<Id>,
    /// If no copy lies within: the sum of the gains, and whether no vertex does.
    idle: Option<(i8, bool)>,
}

impl Question for Unreached<'_, '_> {
    type Summary = Openings;

    fn build(&mut self, case: &Case, parts: &[&Openings]) -> Result<Vec<Openings>, Flaw> {
        let Self(replies, grammar, effort) = self;
        let elsewhere = pair(parts, |part| part.elsewhere);
        let here = grammar.inner(case).map(|vertex| (Place::At(vertex), elsewhere));
        let below = parts.iter().enumerate().flat_map(|(place, part)| {
            let with = move |id| if place == 0 { [id, elsewhere[1]] } else { [elsewhere[0], id] };
            part.within.iter().map(move |&id| (Place::Within(place), with(id)))
        });
        let (mut within, mut has_copy) = (Vec::new(), false);
        for (opening, parts) in here.chain(below) {
            effort.spend(8 + 4 * within.len())?;
            let id = replies.join(case, opening, parts)?;
            if replies.reaches(id) {
                return Ok(Vec::new());
            }
            has_copy |= replies.get(id).is_legal();
            let is_useless = replies.get(id).is_illegal() || replies.is_at_most(id, -1);
            if !is_useless && !within.iter().any(|&old| old == id || replies.favours(old, id)) {
                within.retain(|&old| !replies.favours(id, old));
                within.push(id);
            }
        }
        within.sort_unstable();
        effort.spend(within.len())?;

        let own = (replies.gain(case, elsewhere), grammar.inner(case).next().is_none());
        let idle = parts.iter().try_fold(own, |(sum, is_empty), part| {
            part.idle.map(|(gains, has_none)| (sum + i32::from(gains), is_empty && has_none))
        });
        let idle = match idle.filter(|_| !has_copy) {
            Some((sum, is_empty)) => Some((i8::try_from(sum).map_err(|_| Flaw::TooHard)?, is_empty)),
            None => None,
        };
        let is_right = |(score, is_empty)| score == i8::from(is_empty && replies.table.measure == Measure::Perfect);
        if case.kind == 0 && idle.is_some_and(is_right) {
            return Ok(Vec::new());
        }
        Ok(vec![Openings { elsewhere: replies.join(case, Place::Outside, elsewhere)?, within, idle }])
    }

    fn group(&self, summary: &Openings) -> Option<u32> {
        summary.idle.is_none().then(|| self.0.get(summary.elsewhere).class.into())
    }

    fn covers(&self, a: &Openings, b: &Openings) -> Result<bool, Flaw> {
        let Self(replies, _, effort) = self;
        effort.spend(4)?;
        if !replies.favours(b.elsewhere, a.elsewhere) {
            return Ok(false);
        }
        effort.spend(a.within.len() * b.within.len())?;
        Ok(a.within.iter().all(|&ours| b.within.iter().any(|&theirs| replies.favours(theirs, ours))))
    }
}
