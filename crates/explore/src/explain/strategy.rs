//! One side's moves against every move of the other.
//!
//! A reply lies in the component of its opening, so a strategy for each component is one for the whole, and their
//! bounds add up. Isomorphic components share a strategy, and so do moves that an automorphism exchanges.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use itertools::Itertools;
use matcher_core::{Bounds, Player, Solver, Unfinished};
use matcher_graph::{Graph, VertexSet};
use matcher_symmetry::Symmetry;

use super::MOST_CASES;

/// Unless a depth is asked for, a strategy stops before the round that would take it past this many cases.
const READABLE_CASES: usize = 60;

/// How one player holds a position to its value: Maximizer from below, or Minimizer from above.
#[derive(Clone, Debug)]
pub struct Strategy {
    /// Whose it is.
    pub player: Player,
    /// The components of the position that hold a copy.
    pub start: Vec<Part>,
    /// The components that need an argument, each once up to isomorphism, in the order in which they are met.
    pub lemmas: Vec<Lemma>,
    /// The number of rounds after which it is cut off, if it is.
    pub cut_off: Option<usize>,
}

/// A component, and the rounds that the strategy allows it.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Its vertices.
    pub vertices: VertexSet,
    /// It lasts at least this long for Maximizer, and at most this long for Minimizer.
    pub rounds: usize,
    /// The lemma on an isomorphic component that shows it. None is needed for Maximizer's one round, since it holds a
    /// copy, or for as many rounds as Minimizer's has room for.
    pub lemma: Option<usize>,
}

/// A component, its value, and how the strategy holds it to that.
#[derive(Clone, Debug)]
pub struct Lemma {
    /// Its vertices.
    pub vertices: VertexSet,
    /// Its value.
    pub rounds: usize,
    /// One for each move of the other player, up to symmetry; none past the cut-off.
    pub cases: Vec<Case>,
}

/// A round, and what it leaves.
#[derive(Clone, Debug)]
pub struct Case {
    /// The initiator's vertex.
    pub opening: usize,
    /// The responder's copy.
    pub copy: VertexSet,
    /// The components that still hold a copy.
    pub rest: Vec<Part>,
}

impl Strategy {
    /// The strategy of `player` on the `remaining` vertices, to `depth` rounds or else as deep as is readable.
    pub fn find(
        solver: &mut Solver,
        remaining: VertexSet,
        player: Player,
        depth: Option<usize>,
    ) -> Result<Self, Unfinished> {
        let (graph, rounds) = (solver.graph().clone(), solver.value_of(remaining)?);
        let mut finder = Finder { solver, graph: &graph, player, lemmas: Vec::new(), by_form: HashMap::new() };
        let mut start = finder.parts(remaining, rounds)?;
        finder.cite(&mut start)?;
        let (mut explained, mut count) = (0, 0);
        let mut cut_off = None;
        'rounds: for round in 0.. {
            let most = if depth.is_some() || round == 0 { MOST_CASES } else { READABLE_CASES };
            let mut level = Vec::new();
            for index in explained..finder.lemmas.len() {
                cut_off = Some(round);
                if depth == Some(round) {
                    break 'rounds;
                }
                let Some(cases) = finder.cases(index, most.saturating_sub(count))? else { break 'rounds };
                count += cases.len();
                level.push(cases);
            }
            cut_off = None;
            if level.is_empty() {
                break;
            }
            for mut cases in level {
                cases.iter_mut().try_for_each(|case| finder.cite(&mut case.rest))?;
                finder.lemmas[explained].cases = cases;
                explained += 1;
            }
        }
        Ok(Self { player, start, lemmas: finder.lemmas, cut_off })
    }
}

/// How many good moves are compared, to find one whose sequel is short. On a large component none is.
fn candidates(vertices: VertexSet) -> usize {
    if vertices.len() <= 48 { 24 } else { 1 }
}

struct Finder<'s, 'a> {
    solver: &'s mut Solver<'a>,
    graph: &'s Graph,
    player: Player,
    lemmas: Vec<Lemma>,
    /// Each lemma by a hash of its canonical form, which may be too large to keep.
    by_form: HashMap<u64, usize>,
}

impl Finder<'_, '_> {
    /// The cases of a lemma; `None` if there are more than `most`.
    fn cases(&mut self, lemma: usize, most: usize) -> Result<Option<Vec<Case>>, Unfinished> {
        let Lemma { vertices, rounds, .. } = self.lemmas[lemma];
        let members = vertices.iter().collect_vec();
        let orbits = self.symmetry(&self.graph.induced(&members), &[])?.orbits;
        let leaders: VertexSet = orbits.iter().map(|&least| members[least]).collect();
        let leads = |opening: &usize| leaders.contains(*opening);
        if self.player != self.solver.game().initiator {
            let openings = self.solver.openings(vertices)?.into_iter().filter(leads).collect_vec();
            let cases = openings.iter().map(|&opening| self.reply(vertices, rounds, opening));
            return (openings.len() <= most).then(|| cases.collect()).transpose();
        }
        let mut choices = Vec::new();
        for opening in self.solver.best_openings(vertices)?.into_iter().filter(leads).take(candidates(vertices)) {
            choices.extend(self.every_reply(vertices, rounds, opening, most)?);
        }
        self.shortest(choices)
    }

    /// A reply that keeps to `rounds`.
    fn reply(&mut self, vertices: VertexSet, rounds: usize, opening: usize) -> Result<Case, Unfinished> {
        let mut choices = Vec::new();
        for copy in self.solver.replies(vertices, opening)? {
            let keeps = match self.player {
                Player::Max => self.solver.lasts(vertices - copy, rounds - 1)?,
                Player::Min => !self.solver.lasts(vertices - copy, rounds)?,
            };
            if keeps {
                choices.push(vec![Case { opening, copy, rest: self.parts(vertices - copy, rounds - 1)? }]);
            }
            if choices.len() == candidates(vertices) {
                break;
            }
        }
        Ok(self.shortest(choices)?.expect("a best reply keeps the value").remove(0))
    }

    /// The replies to a best opening, up to the automorphisms that fix it; `None` if there are more than `most`.
    fn every_reply(
        &mut self,
        vertices: VertexSet,
        rounds: usize,
        opening: usize,
        most: usize,
    ) -> Result<Option<Vec<Case>>, Unfinished> {
        let members = vertices.iter().collect_vec();
        let (component, mut seen, mut cases) = (self.graph.induced(&members), HashSet::new(), Vec::new());
        for copy in self.solver.replies(vertices, opening)? {
            let colour = |&vertex: &usize| usize::from(copy.contains(vertex)) + usize::from(vertex == opening);
            let order = self.symmetry(&component, &members.iter().map(colour).collect_vec())?.canonical_order;
            let colours = order.iter().map(|&index| colour(&members[index])).collect_vec();
            if seen.insert((component.induced(&order), colours)) {
                if cases.len() == most {
                    return Ok(None);
                }
                cases.push(Case { opening, copy, rest: self.parts(vertices - copy, rounds - 1)? });
            }
        }
        Ok(Some(cases))
    }

    /// The components of a position that need keep only to `rounds` in all. What they have to spare goes to the largest
    /// first, so that their bounds need no argument.
    fn parts(&mut self, remaining: VertexSet, rounds: usize) -> Result<Vec<Part>, Unfinished> {
        let mut parts = Vec::new();
        for vertices in self.graph.components(remaining).filter(|vertices| vertices.len() > 1) {
            parts.push(Part { vertices, rounds: self.solver.value_of(vertices)?, lemma: None });
        }
        parts.retain(|part| part.rounds > 0);
        parts.sort_by_key(|part| std::cmp::Reverse(part.vertices.len()));
        let mut spare = rounds.abs_diff(parts.iter().map(|part| part.rounds).sum());
        for part in &mut parts {
            if let Some(left) = spare.checked_sub(self.obvious(part).abs_diff(part.rounds)) {
                (part.rounds, spare) = (self.obvious(part), left);
            }
        }
        Ok(parts)
    }

    /// The bound that needs no argument.
    fn obvious(&self, part: &Part) -> usize {
        match self.player {
            Player::Max => 1,
            Player::Min => part.vertices.len() / self.solver.game().pattern.order(),
        }
    }

    /// The choice that promises the least to read: a line for each case, and one for each vertex of a new lemma.
    fn shortest(&self, choices: Vec<Vec<Case>>) -> Result<Option<Vec<Case>>, Unfinished> {
        let length = |cases: &[Case]| {
            let mut new = HashMap::new();
            for part in cases.iter().flat_map(|case| &case.rest).filter(|part| part.rounds != self.obvious(part)) {
                if let (hash, None) = self.look_up(part.vertices)? {
                    new.insert(hash, part.vertices.len());
                }
            }
            Ok(cases.len() + new.values().sum::<usize>())
        };
        let measured = choices.into_iter().map(|cases| Ok((length(&cases)?, cases)));
        measured.process_results(|measured| measured.min_by_key(|(length, _)| *length).map(|(_, cases)| cases))
    }

    /// Gives each part that needs one its lemma, old or new.
    fn cite(&mut self, parts: &mut [Part]) -> Result<(), Unfinished> {
        for part in parts {
            if part.rounds != self.obvious(part) {
                let (hash, known) = self.look_up(part.vertices)?;
                part.lemma = Some(known.unwrap_or(self.lemmas.len()));
                if known.is_none() {
                    self.by_form.insert(hash, self.lemmas.len());
                    self.lemmas.push(Lemma { vertices: part.vertices, rounds: part.rounds, cases: Vec::new() });
                }
            }
        }
        Ok(())
    }

    /// The hash of a component's canonical form, and the lemma that has that form.
    fn look_up(&self, vertices: VertexSet) -> Result<(u64, Option<usize>), Unfinished> {
        let form = |vertices: VertexSet| {
            let component = self.graph.induced(&vertices.iter().collect_vec());
            Ok(component.induced(&self.symmetry(&component, &[])?.canonical_order))
        };
        let own = form(vertices)?;
        let hash = self.by_form.hasher().hash_one(&own);
        match self.by_form.get(&hash) {
            Some(&lemma) if form(self.lemmas[lemma].vertices)? == own => Ok((hash, Some(lemma))),
            _ => Ok((hash, None)),
        }
    }

    fn symmetry(&self, graph: &Graph, colours: &[usize]) -> Result<Symmetry, Unfinished> {
        let bounds = Bounds::at_most(self.graph.order() / self.solver.game().pattern.order());
        Symmetry::unless_stopped(graph, colours, &|| self.solver.budget().is_spent()).ok_or(Unfinished(bounds))
    }
}
