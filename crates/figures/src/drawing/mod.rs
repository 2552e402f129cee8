//! Drawings of graphs and of games played on them.

mod labels;
mod scene;
mod svg;
mod tikz;

use std::sync::Arc;

use matcher_graph::{Graph, VertexSet};
use scene::Scene;

use crate::Layout;

/// A graph to draw, perhaps with a game played on it.
///
/// ```
/// use matcher_figures::{Drawing, Round, to_svg};
/// use matcher_graph::Graph;
///
/// let mut drawing = Drawing::new(Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)]));
/// drawing.line = Some(vec![Round { opening: 1, edges: vec![(0, 1), (1, 2)] }]);
/// assert!(to_svg(&[drawing]).starts_with("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The graph.
    pub graph: Graph,
    /// The text in each vertex; vertices past the end of the list have none.
    pub labels: Vec<String>,
    /// The vertices that were gone before the first round. They are drawn faintly.
    pub removed: VertexSet,
    /// The rounds of a game.
    pub line: Option<Vec<Round>>,
    /// Whether no round can follow the `line`. The vertices that are left are then drawn as stranded.
    pub is_over: bool,
    /// Whether a `line` gets a key to its marks.
    pub legend: bool,
    /// Where the vertices go, if not at [`Layout::of`] the graph. Many drawings of one graph can share it.
    pub layout: Option<Arc<Layout>>,
    /// The text under the drawing.
    pub caption: String,
}

impl Drawing {
    /// `graph` with its vertices numbered from 0, and no game or caption.
    pub fn new(graph: Graph) -> Self {
        let labels = (0..graph.order()).map(|vertex| vertex.to_string()).collect();
        let (removed, caption) = (VertexSet::EMPTY, String::new());
        Self { graph, labels, removed, line: None, is_over: true, legend: true, layout: None, caption }
    }

    /// The vertices that are not removed, and that no round takes.
    pub fn stranded(&self) -> impl Iterator<Item = usize> {
        (self.graph.vertices() - self.removed - self.line.iter().flatten().flat_map(Round::vertices).collect()).iter()
    }

    /// SVG for a page that hides and shows the groups of class `step`: one for each round, then the stranded vertices.
    pub fn to_stepped_svg(&self) -> String {
        svg::Svg(&Scene::stepped(self)).to_string()
    }
}

/// One round of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The initiator's vertex.
    pub opening: usize,
    /// The edges of the responder's copy.
    pub edges: Vec<(usize, usize)>,
}

impl Round {
    /// The round in which the vertices `copy` of `graph` hold a copy of `pattern` with one of its `roots` at `opening`;
    /// `None` if they hold none. A copy need not be induced, so this picks out the edges that belong to it.
    pub fn of_copy(graph: &Graph, pattern: &Graph, roots: &[usize], opening: usize, copy: &[usize]) -> Option<Self> {
        let mut image = Vec::new();
        let fits = |image: &[usize], vertex: usize| {
            let joined = |earlier: usize| earlier > image.len() || graph.has_edge(image[earlier], vertex);
            (vertex != opening || roots.contains(&image.len())) && pattern.neighbours(image.len()).all(joined)
        };
        let found = copy.len() == pattern.order() && copy.contains(&opening) && arrange(copy, &mut image, &fits);
        found.then(|| Self { opening, edges: pattern.edges().map(|(u, v)| (image[u], image[v])).collect() })
    }

    /// The copy's vertices in increasing order.
    pub fn vertices(&self) -> impl Iterator<Item = usize> + Clone {
        self.edges.iter().flat_map(|&(u, v)| [u, v]).collect::<VertexSet>().iter()
    }
}

/// Extends `chosen` to an ordering of all the `vertices` in which each `fits` after those before it.
fn arrange(vertices: &[usize], chosen: &mut Vec<usize>, fits: &impl Fn(&[usize], usize) -> bool) -> bool {
    for &vertex in vertices {
        if !chosen.contains(&vertex) && fits(chosen, vertex) {
            chosen.push(vertex);
            if arrange(vertices, chosen, fits) {
                return true;
            }
            chosen.pop();
        }
    }
    chosen.len() == vertices.len()
}

/// One SVG image of the drawings side by side, with a key if any shows a game.
pub fn to_svg(drawings: &[Drawing]) -> String {
    svg::Svg(&Scene::sheet(drawings)).to_string()
}

/// The same picture as [`to_svg`] in TikZ. The text compiles alone, and can be `\input` into a document that loads TikZ.
pub fn to_tikz(drawings: &[Drawing]) -> String {
    tikz::Tikz(&Scene::sheet(drawings)).to_string()
}
