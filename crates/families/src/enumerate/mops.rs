//! Maximal outerplanar graphs, as triangulated polygons up to rotation and reflection.
//!
//! The centre of the polygon lies in one triangle, or on one chord, which every symmetry keeps. Beyond its sides lie
//! three *caps*, or two, each spanning at most half of the polygon. A cap is known by its span and its rank among the
//! triangulations of that span. So a member is a tuple of numbers, kept if no symmetry makes the tuple greater.

use std::ops::Range;

use matcher_graph::Graph;

use super::ranges;
use crate::class::CHUNK_LENGTH;

/// There are 10¹⁶ members of this order.
pub const MAX_ORDER: usize = 36;

/// The number of caps over each span of outer edges: the Catalan numbers.
const CAPS: [u64; MAX_ORDER] = {
    let (mut caps, mut span) = ([1; MAX_ORDER], 2);
    while span < MAX_ORDER {
        caps[span] = (caps[span - 1] as u128 * (4 * span as u128 - 6) / span as u128) as u64;
        span += 1;
    }
    caps
};

#[derive(Clone, Debug)]
pub struct Run {
    /// Greatest first.
    spans: Vec<usize>,
    /// Each is the caps' ranks, counted from the greatest down, as the digits of one number.
    indices: Range<u64>,
}

/// Burnside's lemma: the mean number of triangulations that a symmetry of the polygon fixes.
pub fn count(order: usize) -> u64 {
    let turns =
        |parts| if order.is_multiple_of(parts) { (order - order / parts) as u64 * CAPS[order / parts] } else { 0 };
    let reflections = order as u64 * CAPS[order / 2];
    (CAPS[order - 1] + turns(2) + turns(3) + reflections) / (2 * order as u64)
}

pub fn runs(order: usize) -> impl Iterator<Item = Run> {
    let chord = order.is_multiple_of(2).then(|| vec![order / 2; 2]);
    let triangles = (1..order.div_ceil(2))
        .rev()
        .flat_map(move |a| (1..=a).rev().map(move |b| vec![a, b, order - a - b]))
        .filter(|spans| spans[2] <= spans[1]);
    chord.into_iter().chain(triangles).flat_map(|spans| {
        let total = spans.iter().map(|&span| CAPS[span]).product();
        ranges(total, CHUNK_LENGTH).map(move |indices| Run { spans: spans.clone(), indices })
    })
}

impl Run {
    pub fn graphs(self) -> impl Iterator<Item = Graph> {
        let Self { spans, indices } = self;
        let polygon = crate::cycle(spans.iter().sum());
        indices.filter_map(move |mut index| {
            let mut caps = [Cap { span: 0, rank: 0 }; 3];
            for (cap, &span) in caps.iter_mut().zip(&spans).rev() {
                *cap = Cap { span, rank: CAPS[span] - 1 - index % CAPS[span] };
                index /= CAPS[span];
            }
            let caps = &caps[..spans.len()];
            is_greatest(caps).then(|| {
                let mut graph = polygon.clone();
                caps.iter().fold(0, |start, cap| cap.draw(&mut graph, start));
                graph
            })
        })
    }
}

/// Whether no rotation or reflection gives greater caps with the same spans.
fn is_greatest(caps: &[Cap]) -> bool {
    let count = caps.len();
    (0..count).all(|turn| {
        let turned = (0..count).map(|place| caps[(place + turn) % count]);
        let same_spans = |(image, cap): (Cap, &Cap)| image.span == cap.span;
        let turn_wins = turned.clone().zip(caps).all(same_spans) && turned.clone().gt(caps.iter().copied());
        let mirror_wins =
            turned.clone().rev().zip(caps).all(same_spans) && turned.rev().map(Cap::mirror).gt(caps.iter().copied());
        !turn_wins && !mirror_wins
    })
}

/// A triangulation of the polygon that a chord cuts off. Ranks go by the span left of the apex over the chord, then
/// by the cap on the left, then by the cap on the right.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Cap {
    span: usize,
    rank: u64,
}

impl Cap {
    /// The caps on the two sides of the apex; `None` for an outer edge.
    fn halves(self) -> Option<(Self, Self)> {
        let mut rank = self.rank;
        for (left, right) in (1..self.span).zip((1..self.span).rev()) {
            match rank.checked_sub(CAPS[left] * CAPS[right]) {
                Some(later) => rank = later,
                None => {
                    return Some((
                        Self { span: left, rank: rank / CAPS[right] },
                        Self { span: right, rank: rank % CAPS[right] },
                    ));
                }
            }
        }
        None
    }

    fn mirror(self) -> Self {
        let Some((left, right)) = self.halves() else { return self };
        let earlier: u64 = (1..right.span).map(|span| CAPS[span] * CAPS[self.span - span]).sum();
        Self { rank: earlier + right.mirror().rank * CAPS[left.span] + left.mirror().rank, ..self }
    }

    /// Adds the chords of the cap that begins at the vertex `start`, and returns where it ends.
    fn draw(self, graph: &mut Graph, start: usize) -> usize {
        let end = start + self.span;
        if let Some((left, right)) = self.halves() {
            graph.add_edge(start, if end == graph.order() { 0 } else { end });
            let apex = left.draw(graph, start);
            right.draw(graph, apex);
        }
        end
    }
}
