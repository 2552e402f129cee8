//! Certificates for single graphs. The solver says which moves are good; this picks those that need the fewest new steps.

use std::hash::Hash;

use matcher_checker::{Certificate, MAX_BYTES, Rule, Side, Step};
use matcher_core::{Budget, Game, Pattern, Solver};
use matcher_graph::{Bits, Graph, with_width};
use matcher_symmetry::canonical_order;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use crate::{ProveError, initiator_of};

/// A strategy for each player, which together fix the value of `game` on `graph`.
///
/// The result depends on the graph and the game alone, whatever the threads and memory in `budget`.
///
/// ```
/// use matcher_core::{Budget, Game, Pattern, Player};
/// use matcher_graph::Graph;
///
/// let grid = Graph::from_graph6("EkSg")?;
/// let certificate = matcher_prover::certify(&grid, &Game::new(Pattern::star(), Player::Min), &Budget::default())?;
/// assert_eq!(certificate.check()?.to_string(), "star/min = 2 on EkSg");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn certify(graph: &Graph, game: &Game, budget: &Budget) -> Result<Certificate, ProveError> {
    let mut solver = Solver::new(graph, game, budget);
    let value = solver.value()?;
    let mut room = MAX_BYTES as usize - graph.order().pow(2) - 1024;
    let mut strategy = |side| {
        with_width!(graph.order(), W => {
            let (solver, room, pattern) = (&mut solver, &mut room, &game.pattern);
            let initiates = Side::initiates(side, initiator_of(game));
            let (proved, classes, steps) = Default::default();
            let mut builder =
                Builder::<W> { graph, pattern, budget, solver, side, initiates, proved, classes, steps, room };
            builder.prove(Bits::below(graph.order()), value as i64).map(|()| builder.steps)
        })
    };
    Ok(Certificate {
        format: Certificate::FORMAT.to_owned(),
        graph6: graph.to_graph6(),
        game: spelled(&game.pattern),
        initiator: initiator_of(game),
        value: value as u16,
        at_least: strategy(Side::AtLeast)?,
        at_most: strategy(Side::AtMost)?,
    })
}

/// The checker knows five patterns by name, and the others by their graphs and roots.
fn spelled(pattern: &Pattern) -> String {
    match pattern.name() {
        name @ ("star" | "stripe" | "unrooted" | "edge" | "claw") => name.to_owned(),
        _ => Pattern::new(pattern.graph().clone(), pattern.roots()).expect("it is a pattern").name().to_owned(),
    }
}

/// One player's strategy, as far as it is written.
struct Builder<'a, 's, const W: usize> {
    graph: &'a Graph,
    pattern: &'a Pattern,
    budget: &'a Budget,
    solver: &'a mut Solver<'s>,
    side: Side,
    initiates: bool,
    proved: FxHashMap<Bits<W>, i64>,
    /// The first piece met of each isomorphism class, in canonical order, by a hash of the canonical form.
    classes: FxHashMap<u128, Vec<u16>>,
    steps: Vec<Step>,
    /// The bytes left before the checker would refuse the file.
    room: &'a mut usize,
}

impl<const W: usize> Builder<'_, '_, W> {
    /// Adds steps until `position` meets `bound`, which must be true. The largest component gets all the slack.
    fn prove(&mut self, position: Bits<W>, bound: i64) -> Result<(), ProveError> {
        let mut pieces: Vec<_> = self.graph.components(position).collect();
        pieces.sort_by_key(|piece| piece.len());
        for (index, &piece) in pieces.iter().enumerate() {
            let others: i64 = pieces.iter().filter(|&&other| other != piece).map(|&other| self.bound_on(other)).sum();
            let mut share = bound - others;
            if self.side.implies(self.bound_on(piece), share) {
                break;
            }
            if index + 1 < pieces.len() {
                share = self.solver.value_of(piece.resize())? as i64;
            }
            self.prove_piece(piece, share)?;
        }
        Ok(())
    }

    fn prove_piece(&mut self, piece: Bits<W>, bound: i64) -> Result<(), ProveError> {
        if self.side.implies(self.bound_on(piece), bound) {
            return Ok(());
        }
        if self.budget.is_spent() {
            return Err(ProveError::Unfinished);
        }
        if let Some(cover) = self.cover(piece, bound) {
            return self.record(piece, cover.len() as i64, Rule::Cover(cover));
        }
        if let Some(images) = self.isomorphism(piece) {
            let target = images.iter().map(|&image| usize::from(image)).collect();
            self.prove_piece(target, bound)?;
            return self.record(piece, self.bound_on(target), Rule::Map(images));
        }
        let rule = if self.initiates { self.open(piece, bound)? } else { self.reply(piece, bound)? };
        self.record(piece, bound, rule)
    }

    fn open(&mut self, piece: Bits<W>, bound: i64) -> Result<Rule, ProveError> {
        let replies = piece.iter().map(|opening| (opening, self.pattern.replies(self.graph, piece, opening)));
        let mut openings: Vec<_> = replies.filter(|(_, replies)| !replies.is_empty()).collect();
        openings.sort_by_cached_key(|(_, replies)| {
            replies.iter().map(|&copy| self.cost(piece - copy, bound - 1)).sum::<usize>()
        });
        'openings: for (opening, replies) in openings {
            for &copy in &replies {
                if !self.is_true(piece - copy, bound - 1)? {
                    continue 'openings;
                }
            }
            replies.into_iter().try_for_each(|copy| self.prove(piece - copy, bound - 1))?;
            return Ok(Rule::Open(opening as u16));
        }
        unreachable!("the solver found a good opening")
    }

    fn reply(&mut self, piece: Bits<W>, bound: i64) -> Result<Rule, ProveError> {
        let (mut unanswered, mut copies) = (piece, Vec::new());
        'openings: while let Some(opening) = unanswered.pop_first() {
            let mut replies = self.pattern.replies(self.graph, piece, opening);
            replies.sort_by_cached_key(|&copy| (self.cost(piece - copy, bound - 1), (copy - unanswered).len()));
            for &copy in &replies {
                if self.is_true(piece - copy, bound - 1)? {
                    self.prove(piece - copy, bound - 1)?;
                    let mut images = Vec::new();
                    self.embed(copy, opening, &mut images);
                    self.pattern.roots().iter().for_each(|&root| unanswered.remove(images[root]));
                    copies.extend(images.into_iter().map(|image| image as u16));
                    continue 'openings;
                }
            }
            assert!(replies.is_empty(), "the solver found a good reply");
        }
        Ok(Rule::Reply(copies))
    }

    /// Extends `images` to a map of the pattern into `free` that takes a root to `opening`.
    fn embed(&self, free: Bits<W>, opening: usize, images: &mut Vec<usize>) -> bool {
        if free.is_empty() {
            return self.pattern.roots().iter().any(|&root| images[root] == opening);
        }
        let placed = self.pattern.graph().neighbours(images.len()).filter_map(|earlier| images.get(earlier));
        for image in placed.fold(free, |set, &image| set & self.graph.neighbourhood(image)) {
            images.push(image);
            if self.embed(free - Bits::single(image), opening, images) {
                return true;
            }
            images.pop();
        }
        false
    }

    /// A set of at most `bound` vertices that meets every copy, if keeping vertices of low degree first finds one.
    fn cover(&self, piece: Bits<W>, bound: i64) -> Option<Vec<u16>> {
        if self.side == Side::AtLeast {
            return None;
        }
        let mut vertices: Vec<_> = piece.iter().collect();
        vertices.sort_by_cached_key(|&vertex| (self.graph.neighbourhood(vertex) & piece).len());
        let (mut kept, mut cover) = (Bits::<W>::EMPTY, Vec::new());
        for vertex in vertices {
            if self.pattern.openings(self.graph, kept | Bits::single(vertex)).is_empty() {
                kept.insert(vertex);
            } else if (cover.len() as i64) < bound {
                cover.push(vertex as u16);
            } else {
                return None;
            }
        }
        Some(cover)
    }

    /// A map to the first piece met of this piece's class, unless it is that piece.
    fn isomorphism(&mut self, piece: Bits<W>) -> Option<Vec<u16>> {
        let vertices: Vec<_> = piece.iter().collect();
        let subgraph = self.graph.induced(&vertices);
        let order = canonical_order(&subgraph);
        let mut hasher = Xxh3Default::new();
        subgraph.induced(&order).hash(&mut hasher);
        let entry = self.classes.entry(hasher.digest128());
        let first = entry.or_insert_with(|| order.iter().map(|&index| vertices[index] as u16).collect());
        let mut images = vec![0; vertices.len()];
        order.iter().zip(first).for_each(|(&index, image)| images[index] = *image);
        images.iter().any(|&image| !piece.contains(image.into())).then_some(images)
    }

    /// A guess at the work of proving `bound` on a position, which is 0 only if it is proved.
    fn cost(&self, position: Bits<W>, bound: i64) -> usize {
        let (mut proved, mut largest) = (0, 0);
        for piece in self.graph.components(position) {
            proved += self.bound_on(piece);
            largest = largest.max(piece.len());
        }
        if self.side.implies(proved, bound) { 0 } else { 1 + largest }
    }

    fn is_true(&mut self, position: Bits<W>, bound: i64) -> Result<bool, ProveError> {
        Ok(self.cost(position, bound) == 0
            || match self.side {
                Side::AtLeast => self.solver.lasts(position.resize(), bound as usize)?,
                Side::AtMost => bound >= 0 && !self.solver.lasts(position.resize(), bound as usize + 1)?,
            })
    }

    /// The bound that the checker will have for a connected piece.
    fn bound_on(&self, piece: Bits<W>) -> i64 {
        if piece.len() < self.pattern.order() {
            return 0;
        }
        self.proved.get(&piece).copied().unwrap_or_else(|| match self.side {
            Side::AtLeast => i64::from(!self.pattern.openings(self.graph, piece).is_empty()),
            Side::AtMost => (piece.len() / self.pattern.order()) as i64,
        })
    }

    fn record(&mut self, piece: Bits<W>, bound: i64, rule: Rule) -> Result<(), ProveError> {
        let words: String = piece.0.iter().rev().map(|word| format!("{word:016x}")).collect();
        let position = words.trim_start_matches('0').to_owned();
        let vertices = match &rule {
            Rule::Open(_) => &[][..],
            Rule::Reply(vertices) | Rule::Cover(vertices) | Rule::Map(vertices) => vertices,
        };
        let digits: u32 = vertices.iter().map(|vertex| vertex.max(&1).ilog10() + 2).sum();
        *self.room = self.room.checked_sub(position.len() + digits as usize + 24).ok_or(ProveError::TooLarge)?;
        self.proved.insert(piece, bound);
        self.steps.push(Step(position, bound as u16, rule));
        Ok(())
    }
}
