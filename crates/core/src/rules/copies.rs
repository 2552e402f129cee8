//! Finds the copies of a pattern that have a given vertex as a root.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use itertools::Itertools;
use matcher_graph::{Bits, Graph};

use super::Pattern;
use crate::cpu::accelerated;
use crate::{Bounds, Budget, Unfinished};

/// A rooted pattern up to isomorphism, in the form that finds its copies fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Edge,
    /// P3, with the places where it may be rooted.
    Path {
        centre: bool,
        end: bool,
    },
    /// Any other pattern: one plan for each kind of root.
    General(Vec<Plan>),
}

/// An order in which to place a pattern's vertices, starting from a root.
type Plan = Vec<Step>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    /// The earlier steps that this vertex is joined to.
    joined_to: Bits<1>,
    /// An earlier step that the pattern cannot tell from this one. Placing the two in increasing order loses no copy.
    twin: Option<usize>,
}

impl Shape {
    pub(super) fn of(graph: &Graph, roots: &[usize]) -> Self {
        let rooted_at_degree = |degree| roots.iter().any(|&root| graph.degree(root) == degree);
        match (graph.order(), graph.size()) {
            (2, _) => Self::Edge,
            (3, 2) => Self::Path { centre: rooted_at_degree(2), end: rooted_at_degree(1) },
            _ => Self::General(roots.iter().map(|&root| plan(graph, root)).sorted().dedup().collect()),
        }
    }

    /// Visits the vertex set of every copy within `within` that has `root` as a root; some sets come more than once.
    #[inline(always)]
    pub(crate) fn for_each_copy<const W: usize, B>(
        &self,
        neighbours: impl Fn(usize) -> Bits<W> + Copy,
        within: Bits<W>,
        root: usize,
        visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.for_each_copy_polling(neighbours, within, root, || ControlFlow::Continue(()), visit)
    }

    /// The same, calling `poll` every so often, because a large pattern can fail to fit for hours on end.
    #[inline(always)]
    pub(crate) fn for_each_copy_polling<const W: usize, B>(
        &self,
        neighbours: impl Fn(usize) -> Bits<W> + Copy,
        within: Bits<W>,
        root: usize,
        poll: impl Fn() -> ControlFlow<B>,
        mut visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut seconds = neighbours(root) & within;
        match *self {
            Self::Edge => seconds.iter().try_for_each(|second| visit(Bits::single(root) | Bits::single(second))),
            Self::Path { centre, end } => {
                let near = seconds;
                while let Some(second) = seconds.pop_first() {
                    let pair = Bits::single(root) | Bits::single(second);
                    let mut thirds = if centre { seconds } else { Bits::EMPTY };
                    if end {
                        // A triangle is reached through both of its other corners: keep the first.
                        thirds |= (neighbours(second) & within) - pair - (near - seconds);
                    }
                    for third in thirds {
                        visit(pair | Bits::single(third))?;
                    }
                }
                ControlFlow::Continue(())
            }
            Self::General(ref plans) => {
                let mut embedding = Embedding { neighbours, within, poll, visit, steps: 0 };
                // The root is placed already, unless it is one of the last three.
                let images = &mut [root; Pattern::MAX_ORDER];
                plans.iter().try_for_each(|plan| embedding.extend(plan, images, usize::from(plan.len() > 3)))
            }
        }
    }
}

/// Places the most constrained vertex next, so that dead ends show early.
fn plan(graph: &Graph, root: usize) -> Plan {
    let mut order = vec![root];
    let joined_to =
        |order: &[usize], vertex| order.iter().positions(|&u| graph.has_edge(u, vertex)).collect::<Bits<1>>();
    let mut steps = vec![Step { joined_to: Bits::EMPTY, twin: None }];
    while let Some(next) = (0..graph.order())
        .filter(|vertex| !order.contains(vertex))
        .max_by_key(|&vertex| (joined_to(&order, vertex).len(), graph.degree(vertex), joined_to(&order, vertex)))
    {
        let others = |u, v| graph.neighbourhood::<1>(u) - Bits::single(v);
        let twin = (1..order.len()).rfind(|&step| others(order[step], next) == others(next, order[step]));
        steps.push(Step { joined_to: joined_to(&order, next), twin });
        order.push(next);
    }
    steps
}

/// A copy of a general pattern, part way through being placed.
struct Embedding<const W: usize, N, P, V> {
    neighbours: N,
    within: Bits<W>,
    poll: P,
    visit: V,
    steps: u32,
}

impl<const W: usize, N, P, V, B> Embedding<W, N, P, V>
where
    N: Fn(usize) -> Bits<W>,
    P: Fn() -> ControlFlow<B>,
    V: FnMut(Bits<W>) -> ControlFlow<B>,
{
    /// Places the steps from `depth` on, after the first so many `images`.
    fn extend(&mut self, plan: &[Step], images: &mut [usize], depth: usize) -> ControlFlow<B> {
        let choices = if depth == 0 { Bits::single(images[0]) } else { self.choices(plan, depth, &images[..depth]) };
        if depth + 3 == plan.len() {
            return accelerated(
                #[inline(always)]
                || self.finish(plan, &images[..depth], choices),
            );
        }
        for image in choices {
            self.count_step()?;
            images[depth] = image;
            self.extend(plan, images, depth + 1)?;
        }
        ControlFlow::Continue(())
    }

    /// Places the last three steps, the first of them among `firsts`. Nearly all the time goes here, so it is plain loops.
    #[inline(always)]
    fn finish(&mut self, plan: &[Step], images: &[usize], firsts: Bits<W>) -> ControlFlow<B> {
        let (depth, used) = (images.len(), images.iter().copied().collect::<Bits<W>>());
        let (seconds, thirds) = (self.choices(plan, depth + 1, images), self.choices(plan, depth + 2, images));
        let (second_step, third_step) = (plan[depth + 1], plan[depth + 2]);
        for first in firsts {
            self.count_step()?;
            let thirds = self.narrow(thirds, third_step, depth, first);
            for second in self.narrow(seconds, second_step, depth, first) {
                self.count_step()?;
                for third in self.narrow(thirds, third_step, depth + 1, second) {
                    (self.visit)(used | Bits::single(first) | Bits::single(second) | Bits::single(third))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Where the step at `depth` may go, as far as the `images` of the first steps tell.
    #[inline(always)]
    fn choices(&self, plan: &[Step], depth: usize, images: &[usize]) -> Bits<W> {
        let mut choices = self.within;
        for (earlier, &image) in images.iter().enumerate() {
            choices = self.narrow(choices, plan[depth], earlier, image);
        }
        choices
    }

    /// The `choices` for `step` that are left once an `earlier` step is at `image`.
    #[inline(always)]
    fn narrow(&self, choices: Bits<W>, step: Step, earlier: usize, image: usize) -> Bits<W> {
        let allowed = if step.joined_to.contains(earlier) { choices & (self.neighbours)(image) } else { choices };
        allowed - if step.twin == Some(earlier) { Bits::below(image + 1) } else { Bits::single(image) }
    }

    #[inline(always)]
    fn count_step(&mut self) -> ControlFlow<B> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(1024 / W as u32) { (self.poll)() } else { ControlFlow::Continue(()) }
    }
}

impl Pattern {
    /// Whether `vertex` is a root of a copy among the `remaining` vertices.
    pub fn is_opening<const W: usize>(&self, graph: &Graph, remaining: Bits<W>, vertex: usize) -> bool {
        remaining.contains(vertex)
            && self
                .shape
                .for_each_copy(|vertex| graph.neighbourhood(vertex), remaining, vertex, ControlFlow::Break)
                .is_break()
    }

    /// The legal openings when only the vertices `remaining` are left.
    pub fn openings<const W: usize>(&self, graph: &Graph, remaining: Bits<W>) -> Bits<W> {
        remaining.iter().filter(|&vertex| self.is_opening(graph, remaining, vertex)).collect()
    }

    /// Visits the legal replies to `opening`, some more than once, until `visit` breaks with a value.
    /// Unlike [`Pattern::replies`], this keeps none of them, and ends when the budget does.
    pub fn try_for_each_reply<const W: usize, B>(
        &self,
        graph: &Graph,
        remaining: Bits<W>,
        opening: usize,
        budget: &Budget,
        mut visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Unfinished> {
        if !remaining.contains(opening) {
            return Ok(None);
        }
        let poll = || if budget.is_spent() { ControlFlow::Break(None) } else { ControlFlow::Continue(()) };
        let mut visits = 0_usize;
        let visit = |copy| {
            visits += 1;
            if visits.is_multiple_of(256) {
                poll()?;
            }
            visit(copy).map_break(Some)
        };
        match self.shape.for_each_copy_polling(|vertex| graph.neighbourhood(vertex), remaining, opening, poll, visit) {
            ControlFlow::Break(None) => Err(Unfinished(Bounds::at_most(graph.order() / self.order()))),
            flow => Ok(flow.break_value().flatten()),
        }
    }

    /// The legal replies to `opening`, each vertex set once, in lexicographic order of their sorted vertices.
    pub fn replies<const W: usize>(&self, graph: &Graph, remaining: Bits<W>, opening: usize) -> Vec<Bits<W>> {
        let mut copies = Vec::with_capacity(16);
        if remaining.contains(opening) {
            let _ = self.shape.for_each_copy(
                |vertex| graph.neighbourhood(vertex),
                remaining,
                opening,
                |copy| {
                    copies.push(copy);
                    ControlFlow::<()>::Continue(())
                },
            );
        }
        // Of two sets of one size, the earlier holds the lowest vertex on which they differ.
        copies.sort_unstable_by(|&a, &b| {
            (a ^ b).first().map_or(Ordering::Equal, |lowest| b.contains(lowest).cmp(&a.contains(lowest)))
        });
        copies.dedup();
        copies
    }
}
