//! How a copy of the pattern can lie across a rule and its parts.

use foldhash::HashMap;
use matcher_graph::Graph;

use super::{Effort, Flaw, Grammar, Rule};

/// Where a vertex of the pattern lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Place {
    /// In the surrounding.
    Outside,
    /// In this part, and not at one of its terminals.
    Within(usize),
    /// At this vertex of the rule.
    At(usize),
}

/// The number of a shape, which is all that a surrounding needs to know of a copy's share in a part.
pub(super) type Shape = u16;

/// The shape of a copy that misses the part and its terminals.
pub(super) const APART: Shape = 0;
/// The shape of a copy that lies wholly within the part.
pub(super) const WHOLE: Shape = 1;

/// One way for a copy to lie across a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Layout {
    /// Its shape in the part that the rule builds.
    pub shape: Shape,
    /// Its shapes in the rule's parts. A part that the rule lacks counts as missed.
    pub parts: [Shape; 2],
    /// The rule's vertices that it takes, as a bit mask.
    pub taken: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Share {
    /// The copy takes only these terminals.
    Terminals(usize),
    Whole,
    /// Under one rooting: which vertices are within, the terminals at which their neighbours lie, and all that it takes.
    Partial(usize, Vec<Place>, usize),
}

/// The layouts of each rule, by the place of the opening. One at a terminal counts as outside.
pub(super) type Layouts = HashMap<(usize, Place), Vec<Layout>>;

/// Lists the layouts of a pattern, given once for each root, which is its vertex 0.
pub(super) fn layouts(rootings: &[Graph], grammar: &Grammar, effort: &Effort) -> Result<Layouts, Flaw> {
    let mut shapes: HashMap<_, _> = [(Share::Terminals(0), APART), (Share::Whole, WHOLE)].into_iter().collect();
    let mut layouts = Layouts::default();
    for (rooting, pattern) in rootings.iter().enumerate() {
        for (number, rule) in grammar.rules().iter().enumerate() {
            let terminals: Vec<_> = (0..grammar.terminals(number)).collect();
            let is_inner = |place| place != Place::Outside && !terminals.iter().any(|&v| place == Place::At(v));
            for places in placements(pattern, rule, terminals.len(), effort)? {
                let mut shape = |at: &[usize], is_within: &dyn Fn(Place) -> bool| {
                    let next = Shape::try_from(shapes.len()).map_err(|_| Flaw::TooHard)?;
                    Ok::<_, Flaw>(*shapes.entry(share(rooting, pattern, &places, at, is_within)).or_insert(next))
                };
                let mut parts = [APART; 2];
                for (index, part) in rule.parts.iter().enumerate() {
                    parts[index] = shape(&part.at, &|place| place == Place::Within(index))?;
                }
                let taken = (0..rule.order).map(|vertex| usize::from(places.contains(&Place::At(vertex))) << vertex);
                let layout = Layout { shape: shape(&terminals, &is_inner)?, parts, taken: taken.sum() };
                let opening = if is_inner(places[0]) { places[0] } else { Place::Outside };
                layouts.entry((number, opening)).or_default().push(layout);
            }
        }
    }
    for list in layouts.values_mut() {
        list.sort_unstable();
        list.dedup();
    }
    Ok(layouts)
}

/// The share of a copy in the part that has the terminals `at` and holds the places that are `is_within`.
fn share(rooting: usize, pattern: &Graph, places: &[Place], at: &[usize], is_within: &dyn Fn(Place) -> bool) -> Share {
    let terminal = |place| at.iter().position(|&vertex| place == Place::At(vertex));
    let taken = places.iter().filter_map(|&place| terminal(place)).map(|terminal| 1 << terminal).sum();
    let seen = |(vertex, &place): (usize, &Place)| match terminal(place) {
        Some(terminal) if pattern.neighbours(vertex).any(|next| is_within(places[next])) => Place::At(terminal),
        _ if is_within(place) => Place::Within(0),
        _ => Place::Outside,
    };
    match places.iter().filter(|&&place| is_within(place)).count() {
        0 => Share::Terminals(taken),
        count if count == places.len() => Share::Whole,
        _ => Share::Partial(rooting, places.iter().enumerate().map(seen).collect(), taken),
    }
}

/// Every way to give the pattern's vertices places, such that the rule rules out none of its edges.
fn placements(pattern: &Graph, rule: &Rule, terminals: usize, effort: &Effort) -> Result<Vec<Vec<Place>>, Flaw> {
    use Place::{At, Outside, Within};
    let can_join = |a: Place, b: Place| match (a.min(b), a.max(b)) {
        (Outside, Outside) => true,
        (Outside, At(vertex)) => vertex < terminals,
        (Within(a), Within(b)) => a == b,
        (Within(part), At(vertex)) => rule.parts[part].at.contains(&vertex),
        (At(u), At(v)) => v < terminals || rule.edges.contains(&(u, v)) || rule.edges.contains(&(v, u)),
        _ => false,
    };
    let all = || (0..rule.parts.len()).map(Within).chain((0..rule.order).map(At)).chain([Outside]);
    let mut placements = vec![Vec::new()];
    for vertex in 0..pattern.order() {
        for places in std::mem::take(&mut placements) {
            let is_free = |place| !matches!(place, At(_)) || !places.contains(&place);
            let fits = |place| pattern.neighbours(vertex).all(|next| next > vertex || can_join(places[next], place));
            for place in all().filter(|&place| is_free(place) && fits(place)) {
                effort.store(256)?;
                placements.push([&places[..], &[place]].concat());
            }
        }
    }
    Ok(placements)
}
