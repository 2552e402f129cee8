//! Checks that a table's score obeys the rule for one round, on every position.
//!
//! An opening is worth the least, over its replies, of the points for the round and for what is left. The score is the
//! measure, by induction on the number of vertices, if no position has an opening that is worth more than its points,
//! every position with an opening has one that is worth as much, and the score is right when there is no opening.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::closure::{Question, Search};
use super::copies::Place;
use super::replies::{Id, NO_PART, Replies};
use super::{Case, Effort, Flaw, Grammar, Measure, Table};
use crate::Initiator;

/// The most joins that are remembered.
const MOST_JOINS: usize = 1 << 20;

pub(super) fn check(table: &Table, grammar: &Grammar, effort: &Effort) -> Result<(), Flaw> {
    let mut question = Unreached { replies: Replies::new(table, grammar, effort)?, joins: HashMap::default() };
    let mut beaten = Search::new(&mut Beaten(&mut question.replies), grammar, grammar.cases().iter(), effort)?;
    let mut unreached = Search::new(&mut question, grammar, grammar.cases().iter(), effort)?;
    // On a wrong table either search may be endless, so they take turns. The first finds most faults, and gets most time.
    let (mut ahead, mut verdict) = (0, Ok(()));
    while !(beaten.is_over() && unreached.is_over()) {
        let before = effort.steps();
        let is_first = unreached.is_over() || (ahead <= 0 && !beaten.is_over());
        let step = match is_first {
            true => beaten.advance(&mut Beaten(&mut question.replies), Flaw::WrongTable),
            false => unreached.advance(&mut question, Flaw::WrongTable),
        };
        ahead += (effort.steps() - before) * if is_first { 1 } else { -4 };
        match step {
            // The table is rejected, but the other search may still name a graph on which it is wrong.
            Err(Flaw::TooHard) if is_first => verdict = beaten.give_up(),
            Err(Flaw::TooHard) => verdict = unreached.give_up(),
            step => step?,
        }
    }
    verdict
}

/// Is some opening worth more than its position? The summaries of a part are its profiles.
struct Beaten<'a, 'b>(&'b mut Replies<'a>);

impl Question for Beaten<'_, '_> {
    type Summary = Id;

    fn build(&mut self, case: &Case, parts: [Option<&Id>; 2]) -> Result<Vec<Id>, Flaw> {
        let (replies, parts, mut built) = (&mut *self.0, parts.map(|part| *part.unwrap_or(&NO_PART)), Vec::new());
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

    fn group(&self, &id: &Id) -> Option<usize> {
        Some(self.0.get(id).group())
    }

    fn covers(&self, &a: &Id, &b: &Id) -> Result<bool, Flaw> {
        self.0.effort.spend(4).map(|()| self.0.favours(a, b))
    }
}

/// Does some position have only openings that are worth less than it, or no opening and the wrong score?
struct Unreached<'a> {
    replies: Replies<'a>,
    /// Many summaries share their profiles.
    joins: HashMap<(usize, Place, [Id; 2]), Id>,
}

impl Unreached<'_> {
    fn join(&mut self, case: &Case, opening: Place, parts: [Id; 2]) -> Result<Id, Flaw> {
        if self.joins.len() == MOST_JOINS {
            self.joins.clear();
        }
        Ok(match self.joins.entry((case.index, opening, parts)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => *unknown.insert(self.replies.join(case, opening, parts)?),
        })
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Openings {
    /// The profile for openings elsewhere.
    elsewhere: Id,
    /// The profiles of the openings within, less those that are sure to fall short or that another is sure to match.
    within: Vec<Id>,
    /// If no copy lies within: the sum of the gains, and whether no vertex does.
    idle: Option<(i8, bool)>,
}

impl Question for Unreached<'_> {
    type Summary = Openings;

    fn build(&mut self, case: &Case, parts: [Option<&Openings>; 2]) -> Result<Vec<Openings>, Flaw> {
        let Replies { table, grammar, effort, .. } = self.replies;
        let elsewhere = parts.map(|part| part.map_or(NO_PART, |part| part.elsewhere));
        let here = grammar.inner(case).map(|vertex| (Place::At(vertex), elsewhere));
        let below = parts.iter().flatten().enumerate().flat_map(|(place, part)| {
            let with = move |id| if place == 0 { [id, elsewhere[1]] } else { [elsewhere[0], id] };
            part.within.iter().map(move |&id| (Place::Within(place), with(id)))
        });
        let (mut within, mut has_copy) = (Vec::new(), false);
        for (opening, parts) in here.chain(below) {
            effort.spend(8 + 4 * within.len())?;
            let (id, replies) = (self.join(case, opening, parts)?, &self.replies);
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

        let own = (self.replies.gain(case, elsewhere), grammar.inner(case).next().is_none());
        let idle = parts.iter().flatten().try_fold(own, |(sum, is_empty), part| {
            part.idle.map(|(gains, has_none)| (sum + i32::from(gains), is_empty && has_none))
        });
        let idle = match idle.filter(|_| !has_copy) {
            Some((sum, is_empty)) => Some((i8::try_from(sum).map_err(|_| Flaw::TooHard)?, is_empty)),
            None => None,
        };
        let is_right = |(score, is_empty)| score == i8::from(is_empty && table.measure == Measure::Perfect);
        if case.kind == 0 && idle.is_some_and(is_right) {
            return Ok(Vec::new());
        }
        Ok(vec![Openings { elsewhere: self.join(case, Place::Outside, elsewhere)?, within, idle }])
    }

    fn group(&self, summary: &Openings) -> Option<usize> {
        summary.idle.is_none().then(|| self.replies.get(summary.elsewhere).group())
    }

    fn covers(&self, a: &Openings, b: &Openings) -> Result<bool, Flaw> {
        let (replies, effort) = (&self.replies, self.replies.effort);
        effort.spend(4)?;
        if !replies.favours(b.elsewhere, a.elsewhere) {
            return Ok(false);
        }
        effort.spend(a.within.len() * b.within.len())?;
        Ok(a.within.iter().all(|&ours| b.within.iter().any(|&theirs| replies.favours(theirs, ours))))
    }
}
