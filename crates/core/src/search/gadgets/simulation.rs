//! Proves that one gadget is as good for the initiator as another, in every surrounding.
//!
//! The claim is `score(outside + real) >= score(outside + model) + lead` for every graph `outside` that is joined only
//! to the terminals, which both gadgets share. The initiator plays the real game and imagines the model game. For the
//! best opening there, we show a way to play here such that each real reply answers to a model reply that leaves the
//! outside and the terminals just the same, and gadgets that again satisfy the claim. Both shrink, so this is induction.
//!
//! It is enough to know a reply by what it takes from the gadget and what it [needs](Needs) from the outside, because
//! a P3 with an interior vertex and an outside one must run outside - terminal - interior.

use std::ops::ControlFlow;

use matcher_graph::Bits;

use crate::rules::Shape;
use crate::search::board::Board;
use crate::search::score::{Range, Score};
use crate::search::table::{Key, Subject};
use crate::search::{Outcome, Search};

/// What a reply takes from the outside. Two replies with the same needs that take the same terminals can use the same
/// outside vertices, so either both are legal or neither.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    /// One neighbour of the terminal that the reply takes, beside one interior vertex.
    Neighbour,
    /// Whatever completes a copy from these terminals alone, with this root; `None` is a root outside.
    Rest(Option<usize>),
}

#[derive(Clone, Copy)]
struct Reply<const W: usize> {
    taken: Bits<W>,
    needs: Needs,
}

/// The sets of terminals that a reply can take together with outside vertices.
pub(super) fn terminal_sets<const W: usize>(terminals: Bits<W>) -> impl Iterator<Item = Bits<W>> {
    terminals.iter().flat_map(move |one| {
        (terminals - Bits::below(one)).iter().map(move |other| Bits::single(one) | Bits::single(other))
    })
}

impl<const W: usize> Board<'_, W> {
    /// Every reply that some outside could allow to `opening`, where `None` is any opening outside.
    fn gadget_replies(&self, gadget: Bits<W>, terminals: Bits<W>, opening: Option<usize>) -> Vec<Reply<W>> {
        let Shape::Path { centre, end } = *self.shape else { unreachable!("only P3 games have gadgets") };
        let interior = gadget - terminals;
        let mut replies = Vec::with_capacity(16);
        let mut straddle = |one: usize, others: Bits<W>| {
            let others = (self.neighbours(one) & others).iter();
            replies.extend(
                others.map(|other| Reply { taken: Bits::single(one) | Bits::single(other), needs: Needs::Neighbour }),
            );
        };
        match opening {
            None if end => terminals.iter().for_each(|terminal| straddle(terminal, interior)),
            Some(root) if centre && terminals.contains(root) => straddle(root, interior),
            Some(root) if end && interior.contains(root) => straddle(root, terminals),
            _ => {}
        }
        if opening.is_none_or(|root| terminals.contains(root)) {
            // The ends of a star are next to its root, and those of a stripe need not be.
            let possible = |taken: &Bits<W>| {
                opening.is_none_or(|root| taken.contains(root) && (end || (*taken - self.neighbours(root)).len() == 1))
            };
            replies.extend(
                terminal_sets(terminals).filter(possible).map(|taken| Reply { taken, needs: Needs::Rest(opening) }),
            );
        }
        if let Some(root) = opening {
            let _ = self.for_each_copy(gadget, root, |taken| {
                replies.push(Reply { taken, needs: Needs::Nothing });
                ControlFlow::<()>::Continue(())
            });
        }
        replies
    }

    /// The vertices of `gadget` that are still connected to a terminal.
    fn attached(&self, gadget: Bits<W>, terminals: Bits<W>) -> Bits<W> {
        let (mut reached, mut frontier) = (terminals, terminals);
        while !frontier.is_empty() {
            frontier = (self.around(frontier) & gadget) - reached;
            reached |= frontier;
        }
        reached
    }
}

/// An opening in the model game, which the initiator must match in the real one.
struct Challenge<const W: usize> {
    model: Bits<W>,
    terminals: Bits<W>,
    opening: Option<usize>,
    replies: Vec<Reply<W>>,
}

impl<const W: usize> Search<'_, W> {
    /// Whether we can prove the claim above. `false` proves nothing.
    pub(super) fn simulates(
        &mut self,
        real: Bits<W>,
        model: Bits<W>,
        terminals: Bits<W>,
        lead: Score,
    ) -> Outcome<bool> {
        let (board, terminals) = (self.board, terminals & real);
        let (real, real_score) = self.detach(real, terminals)?;
        let (model, model_score) = self.detach(model, terminals)?;
        let lead = lead + model_score - real_score;
        if real == model {
            return Ok(lead <= 0);
        }
        // The leads that are proven, and those not worth trying. The empty outside bounds the lead.
        let key = Key::hashed(Subject::Simulation, &[real.0, model.0, terminals.0]);
        let known = match self.recall(key) {
            Some(known) => known,
            None => Range { low: -1024, high: self.score(real)? - self.score(model)? },
        };
        if let Some(proven) = known.reaches(lead) {
            return Ok(proven);
        }
        self.step()?;

        // The model game may have no opening. If the real gadget touches no more terminals than the model, then no copy
        // straddles it either, its score is its own, and the bound from the empty outside is the claim.
        let touched = |gadget: Bits<W>| board.around(gadget - terminals) & terminals;
        let mut proven = touched(real).is_subset(touched(model)) || self.score(model)? != 0;
        let mut openings = [None].into_iter().chain(terminals.iter().chain(model - terminals).map(Some));
        while proven && let Some(opening) = openings.next() {
            let challenge =
                Challenge { model, terminals, opening, replies: board.gadget_replies(model, terminals, opening) };
            proven = challenge.replies.is_empty() || self.matches(real, &challenge, lead, 1)?;
        }
        self.remember(key, known.learn(lead, proven).to_payload(), real.len() + model.len());
        Ok(proven)
    }

    /// Splits off and scores the pieces that hold no terminal.
    fn detach(&mut self, gadget: Bits<W>, terminals: Bits<W>) -> Outcome<(Bits<W>, Score)> {
        let attached = self.board.attached(gadget, terminals);
        Ok((attached, if (gadget - attached).len() < 3 { 0 } else { self.score(gadget - attached)? }))
    }

    /// Whether the initiator can match `challenge`, perhaps after some `spare` rounds wholly within the interior.
    fn matches(&mut self, real: Bits<W>, challenge: &Challenge<W>, lead: Score, spare: usize) -> Outcome<bool> {
        let &Challenge { model, terminals, opening, ref replies } = challenge;
        if opening.is_none_or(|root| real.contains(root))
            && self.opening_matches(real, opening, challenge, lead, spare)?
        {
            return Ok(true);
        }
        // A model reply that the outside cannot see needs no real round at all.
        for reply in replies.iter().filter(|reply| !reply.taken.intersects(terminals)) {
            if self.simulates(real, model - reply.taken, terminals, lead + self.board.round)? {
                return Ok(true);
            }
        }
        for other in (real - terminals).iter().map(Some).filter(|&other| other != opening) {
            if self.opening_matches(real, other, challenge, lead, spare)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn opening_matches(
        &mut self,
        real: Bits<W>,
        opening: Option<usize>,
        challenge: &Challenge<W>,
        lead: Score,
        spare: usize,
    ) -> Outcome<bool> {
        let &Challenge { model, terminals, .. } = challenge;
        let replies = self.board.gadget_replies(real, terminals, opening);
        let alike = |one: &Reply<W>, other: &Reply<W>| {
            one.needs == other.needs && one.taken & terminals == other.taken & terminals
        };
        let is_spare = |reply: &Reply<W>| spare > 0 && !reply.taken.intersects(terminals);

        // The real opening must be legal whenever the model's is.
        let legal = replies.iter().any(|reply| reply.needs == Needs::Nothing)
            || challenge.replies.iter().all(|theirs| replies.iter().any(|ours| alike(ours, theirs)));
        if !legal
            || !replies.iter().all(|ours| is_spare(ours) || challenge.replies.iter().any(|theirs| alike(ours, theirs)))
        {
            return Ok(false);
        }
        'replies: for ours in &replies {
            for theirs in challenge.replies.iter().filter(|theirs| alike(ours, theirs)) {
                if self.simulates(real - ours.taken, model - theirs.taken, terminals, lead)? {
                    continue 'replies;
                }
            }
            if !is_spare(ours) {
                return Ok(false);
            }
            let (rest, score) = self.detach(real - ours.taken, terminals)?;
            let lead = lead - self.board.round - score;
            if self.score(rest)? < self.score(model)? + lead || !self.matches(rest, challenge, lead, spare - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
