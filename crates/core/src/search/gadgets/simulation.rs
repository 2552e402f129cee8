//! Proves that one gadget is as good for the initiator as another, in every surrounding.
//!
//! **Claim.** `score(outside + real) >= score(outside + model) + lead`, for every graph `outside` that is joined only
//! to the terminal, which both gadgets share. A gadget's other vertices are its *interior*.
//!
//! **Proof,** by induction on the number of vertices in all three. The initiator plays the real game and imagines the
//! model game. Take a best opening there. Every reply to it leaves the initiator at least the model's score, so it is
//! enough to show a legal way to play here, in which each real reply is *alike* to a model reply: the two take the same
//! outside vertices, both take the terminal or neither does, and the gadgets that they leave satisfy the claim.
//!
//! A P3 meets both the outside and an interior only as outside - terminal - interior. By the model's opening:
//!
//! - **Outside.** Open there too. A reply that misses the interior is a reply in both games. One that *straddles*,
//!   opening - terminal - interior, is alike to any model reply that straddles.
//! - **At the terminal, or in the interior.** Open at the terminal or in the real interior. Two replies are alike if
//!   they take as many vertices of their gadgets, with or without the terminal. Any outside vertices that the real reply
//!   takes hang from the terminal, in a way that the model's opening can use as well.
//!
//! The cases must not be mixed where a reply straddles. If the model opens outside and we open in the interior, the
//! model's straddling reply takes that opening, while ours may take any outside neighbour of the terminal. So against
//! an outside opening, an interior opening counts only if none of its replies takes an outside vertex.
//!
//! Two more ways to play need no model reply of the same round. The initiator may imagine a reply within the model's
//! interior, and play nothing. Or, when a real reply lies within the interior, the initiator may play once more.

use std::ops::ControlFlow;

use matcher_graph::Bits;

use crate::rules::Shape;
use crate::search::board::Board;
use crate::search::score::{Range, Score};
use crate::search::table::{Key, Subject};
use crate::search::{OrHalted, Worker};

/// An opening in the model game, which the initiator must match in the real one.
struct Challenge<const W: usize> {
    model: Bits<W>,
    terminal: usize,
    /// `None` is any opening outside.
    opening: Option<usize>,
    replies: Vec<Bits<W>>,
}

impl<const W: usize> Board<W> {
    /// What each reply to `opening` that some outside allows would take from `gadget`.
    fn gadget_replies(&self, gadget: Bits<W>, terminal: usize, opening: Option<usize>) -> Vec<Bits<W>> {
        let Shape::Path { centre, end } = self.shape else { unreachable!("only P3 games have gadgets") };
        let (alone, beside) = (Bits::single(terminal), self.neighbours(terminal) & gadget);
        let mut replies = Vec::with_capacity(16);
        if opening.is_none_or(|root| root == terminal) {
            replies.push(alone);
        }
        // A copy with an outside vertex and an interior one runs outside - terminal - interior.
        let straddling = match opening {
            None if end => beside,
            Some(root) if centre && root == terminal => beside,
            Some(root) if end => beside & Bits::single(root),
            _ => Bits::EMPTY,
        };
        replies.extend(straddling.iter().map(|vertex| alone | Bits::single(vertex)));
        if let Some(root) = opening {
            let _ = self.shape.for_each_copy(
                |vertex| self.neighbours(vertex),
                gadget,
                root,
                |copy| {
                    replies.push(copy);
                    ControlFlow::<()>::Continue(())
                },
            );
        }
        replies
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Whether we can prove the claim above. `false` proves nothing.
    pub(in crate::search) fn simulates(
        &mut self,
        real: Bits<W>,
        model: Bits<W>,
        terminal: usize,
        lead: Score,
    ) -> OrHalted<bool> {
        let (real, real_score) = self.detach(real, terminal)?;
        let (model, model_score) = self.detach(model, terminal)?;
        let lead = lead + model_score - real_score;
        if real == model {
            return Ok(lead <= 0);
        }
        // The leads that are proven, and those not worth trying. The empty outside bounds the lead.
        let key = Key::hashed(Subject::Simulation, &[real.0, model.0, Bits::<W>::single(terminal).0]);
        let mut known = self.table.recall(key);
        if known.high == Range::ANY.high {
            known.high = self.score(real)? - self.score(model)?;
        }
        if let Some(proven) = known.reaches(lead) {
            return Ok(proven);
        }
        self.step()?;

        // The model game may have no opening. If the model has an interior, that means the outside is not joined to
        // the terminal and holds no copy, so the bound from the empty outside is the claim.
        let mut proven = model.len() > 1;
        let mut openings = [None].into_iter().chain(model.iter().map(Some));
        while proven && let Some(opening) = openings.next() {
            let challenge =
                Challenge { model, terminal, opening, replies: self.board.gadget_replies(model, terminal, opening) };
            proven = challenge.replies.is_empty() || self.matches(real, &challenge, lead, true)?;
        }
        self.table.remember(key, known.learn(lead, 1, proven), real.len() + model.len());
        Ok(proven)
    }

    /// Splits off and scores the pieces that do not hold the terminal.
    fn detach(&mut self, gadget: Bits<W>, terminal: usize) -> OrHalted<(Bits<W>, Score)> {
        let (mut attached, mut frontier) = (Bits::EMPTY, gadget & Bits::single(terminal));
        while !frontier.is_empty() {
            attached |= frontier;
            frontier = (self.board.around(frontier) & gadget) - attached;
        }
        Ok((attached, self.score(gadget - attached)?))
    }

    /// Whether the initiator can match `challenge`, if need be after a `spare` round wholly within the interior.
    fn matches(&mut self, real: Bits<W>, challenge: &Challenge<W>, lead: Score, spare: bool) -> OrHalted<bool> {
        let &Challenge { model, terminal, opening, ref replies } = challenge;
        if opening.is_none_or(|root| real.contains(root))
            && self.opening_matches(real, opening, challenge, lead, spare)?
        {
            return Ok(true);
        }
        // A model reply that the outside cannot see needs no real round at all.
        for &reply in replies.iter().filter(|reply| !reply.contains(terminal)) {
            if self.simulates(real, model - reply, terminal, lead + self.board.round)? {
                return Ok(true);
            }
        }
        for other in (real - Bits::single(terminal)).iter().map(Some).filter(|&other| other != opening) {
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
        spare: bool,
    ) -> OrHalted<bool> {
        let &Challenge { model, terminal, .. } = challenge;
        let replies = self.board.gadget_replies(real, terminal, opening);
        let alike = |one: Bits<W>, other: Bits<W>| {
            one.len() == other.len() && one.contains(terminal) == other.contains(terminal)
        };
        let answers = |ours| challenge.replies.iter().copied().filter(move |&theirs| alike(ours, theirs));
        let is_spare = |reply: Bits<W>| spare && !reply.contains(terminal);

        // An interior opening may take other outside vertices than an outside one does.
        if challenge.opening.is_none() && opening.is_some() && replies.iter().any(|reply| reply.len() < 3) {
            return Ok(false);
        }
        // The real opening must be legal whenever the model's is.
        let legal = replies.iter().any(|reply| reply.len() == 3)
            || challenge.replies.iter().all(|&theirs| replies.iter().any(|&ours| alike(ours, theirs)));
        if !legal || !replies.iter().all(|&ours| is_spare(ours) || answers(ours).next().is_some()) {
            return Ok(false);
        }
        'replies: for ours in replies {
            for theirs in answers(ours) {
                if self.simulates(real - ours, model - theirs, terminal, lead)? {
                    continue 'replies;
                }
            }
            if !is_spare(ours) {
                return Ok(false);
            }
            let (rest, score) = self.detach(real - ours, terminal)?;
            let lead = lead - self.board.round - score;
            if self.score(rest)? < self.score(model)? + lead || !self.matches(rest, challenge, lead, false)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
