//! Families with one graph for each m, made of m copies of a cell. The checker builds them from their names.

use std::fmt;
use std::str::FromStr;

use matcher_graph::{Graph, MAX_ORDER};

use crate::Rejection;
use crate::rules::read_graph6;

/// How the graphs of a family are made. It reads from, and prints as, a name such as `prism` or `grid:3xm`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Construction {
    name: String,
    words: String,
    least: usize,
    pub(super) cell: Graph,
    /// `(u, v, span)` joins `u` in each copy of the cell to `v` in the copy that is `span` further on.
    pub(super) links: Vec<(usize, usize, usize)>,
    /// Further vertices, each joined to every vertex of every copy.
    pub(super) hubs: usize,
    pub(super) layout: Layout,
}

/// Which copies of the cell are linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// They stand in a row.
    Strip,
    /// The row closes up.
    Ring,
    /// The row closes up, and the cell's vertices come round in reverse order. Reversing them keeps edges and links.
    TwistedRing,
    /// Every two copies are linked. Linked vertices come first in the cell, and the others are their leaves.
    Clique,
}

impl Construction {
    /// The most vertices in a cell, the most hubs, and the longest span of a link.
    pub const LIMIT: usize = 12;

    /// The strip or ring in which `(u, v)` joins `u` in each copy of `cell` to `v` in the next.
    pub fn periodic(cell: &Graph, links: &[(usize, usize)], is_ring: bool) -> Result<Self, Rejection> {
        let mut links = links.to_vec();
        links.sort_unstable();
        links.dedup();
        if !(1..=Self::LIMIT).contains(&cell.order()) {
            return Err(Rejection::OutOfRange("a cell has 1 to 12 vertices"));
        }
        if links.is_empty() || links.iter().any(|&(u, v)| u.max(v) >= cell.order()) {
            return Err(Rejection::OutOfRange("links must join vertices of the cell, which are numbered from 0"));
        }
        let (kind, layout, least) = if is_ring { ("ring", Layout::Ring, 3) } else { ("strip", Layout::Strip, 1) };
        let (graph6, pairs) = (cell.to_graph6(), links.iter().map(|(u, v)| format!("{u}-{v}")));
        let pairs = pairs.collect::<Vec<_>>().join(",");
        let (name, words) =
            (format!("{kind}:{graph6}:{pairs}"), format!("the {kind} of m cells {graph6} with links {pairs}"));
        let links = links.into_iter().map(|(u, v)| (u, v, 1)).collect();
        Ok(Self { name, words, least, cell: cell.clone(), links, hubs: 0, layout })
    }

    /// The families that have names. One number in a name may be a parameter, `n`.
    #[rustfmt::skip]
    fn named(name: &str) -> Option<Self> {
        use Layout::{Clique, Ring, Strip, TwistedRing};
        let digits = name.trim_matches(|letter: char| !letter.is_ascii_digit());
        let (form, n) = match digits.parse().ok().filter(|n| (1..=Self::LIMIT).contains(n)) {
            Some(n) => (name.replacen(&format!("{n}"), "#", 1), n),
            None if name.contains('#') => return None,
            None => (name.to_owned(), 0),
        };
        let path = |order| Graph::from_edges(order, (1..order).map(|v| (v - 1, v)));
        let cycle = |order| Graph::from_edges(order, (0..order).map(|v| (v, (v + 1) % order)));
        let cherry = || Graph::from_edges(3, [(0, 1), (0, 2)]);
        let level = |rows| (0..rows).map(|row| (row, row, 1)).collect::<Vec<_>>();
        let spans = || (1..=n).map(|span| (0, 0, span)).collect();
        let (words, least, cell, links, hubs, layout) = match form.as_str() {
            "path" =>          ("the path with m vertices", 1, path(1), level(1), 0, Strip),
            "comb" =>          ("the comb with m teeth", 1, path(3), level(1), 0, Strip),
            "caterpillar" =>   ("the caterpillar with a spine of m", 1, cherry(), level(1), 0, Strip),
            "fan" =>           ("the fan with a rim of m", 1, path(1), level(1), 1, Strip),
            "friendship" =>    ("the friendship graph with m triangles", 1, path(2), level(0), 1, Strip),
            "grid:#xm" =>      ("the #×m grid", 1, path(n), level(n), 0, Strip),
            "path-power:mx#" => ("power # of the path with m vertices", 1, path(1), spans(), 0, Strip),
            "cylinder:mx#" if n >= 3 => ("the cylinder of m cycles of #", 1, cycle(n), level(n), 0, Strip),
            "complete-bipartite:#xm" => ("the complete bipartite graph with sides # and m", 1, path(1), level(0), n, Strip),
            "cycle" =>         ("the cycle with m vertices", 3, path(1), level(1), 0, Ring),
            "wheel" =>         ("the wheel with a rim of m", 3, path(1), level(1), 1, Ring),
            "prism" =>         ("the prism with m rungs", 3, path(2), level(2), 0, Ring),
            "moebius" =>       ("the Möbius ladder with m rungs", 2, path(2), level(2), 0, TwistedRing),
            "cylinder:#xm" =>  ("the cylinder of # cycles of m", 3, path(n), level(n), 0, Ring),
            "cycle-power:mx#" => ("power # of the cycle with m vertices", 3, path(1), spans(), 0, Ring),
            "torus:#xm" if n >= 3 => ("the #×m torus", 3, cycle(n), level(n), 0, Ring),
            "petersen:mx#" =>  ("the generalized Petersen graph with m spokes and step #", 2 * n + 1, path(2),
                                vec![(0, 0, 1), (1, 1, n)], 0, Ring),
            "complete" =>      ("the complete graph with m vertices", 1, path(1), level(1), 0, Clique),
            "rook" =>          ("the rook graph with m columns", 1, path(2), level(2), 0, Clique),
            "double-corona" => ("the double corona of the m-clique", 1, cherry(), level(1), 0, Clique),
            "complete-bipartite:mxm" => ("the complete bipartite graph with sides m and m", 1, path(2),
                                vec![(0, 1, 1), (1, 0, 1)], 0, Clique),
            _ => return None,
        };
        Some(Self { name: name.to_owned(), words: words.replace('#', digits), least, cell, links, hubs, layout })
    }

    /// The member at m, in a phrase.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// The least m that has a member.
    pub fn least(&self) -> usize {
        self.least
    }

    /// Which copies of the cell are linked.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The number of vertices at `m`.
    pub fn order(&self, m: usize) -> usize {
        self.cell.order().saturating_mul(m).saturating_add(self.hubs)
    }

    /// The member at `m`, numbered copy by copy and then the hubs; `None` if there is none, or it is too large.
    pub fn member(&self, m: usize) -> Option<Graph> {
        (m >= self.least && self.order(m) <= MAX_ORDER).then(|| self.build(m))
    }

    /// The number of rows, if the members are grids.
    pub fn grid_rows(&self) -> Option<usize> {
        let rows = self.cell.order();
        let is_path = self.cell.is_tree() && (0..rows).all(|vertex| self.cell.degree(vertex) <= 2);
        let is_level = self.links.iter().copied().eq((0..rows).map(|row| (row, row, 1)));
        (is_path && is_level && self.hubs == 0 && self.layout == Layout::Strip).then_some(rows)
    }

    /// The strip that a ring becomes when it is cut; `None` unless this is a ring with no hub.
    pub fn opened(&self) -> Option<Self> {
        let is_ring = matches!(self.layout, Layout::Ring | Layout::TwistedRing);
        let (name, words) = (format!("opened {}", self.name), format!("{}, cut open", self.words));
        (is_ring && self.hubs == 0).then(|| Self { name, words, least: 1, layout: Layout::Strip, ..self.clone() })
    }

    /// How many copies further on a link may lead.
    pub(super) fn span(&self) -> usize {
        self.links.iter().map(|&(_, _, span)| span).fold(1, usize::max)
    }

    pub(super) fn build(&self, m: usize) -> Graph {
        let width = self.cell.order();
        let mut graph = Graph::edgeless(self.order(m));
        for copy in 0..m {
            let mut join = |u, other: usize| {
                if copy * width + u != other {
                    graph.add_edge(copy * width + u, other);
                }
            };
            self.cell.edges().for_each(|(u, v)| join(u, copy * width + v));
            (m * width..self.order(m)).for_each(|hub| (0..width).for_each(|u| join(u, hub)));
            for &(u, v, span) in &self.links {
                match (self.layout, copy + span) {
                    (Layout::Clique, _) => (copy + 1..m).for_each(|other| join(u, other * width + v)),
                    (Layout::Strip, other) if other >= m => {}
                    (Layout::TwistedRing, other) if other >= m => join(u, other % m * width + width - 1 - v),
                    (_, other) => join(u, other % m * width + v),
                }
            }
        }
        graph
    }
}

impl FromStr for Construction {
    type Err = Rejection;

    fn from_str(name: &str) -> Result<Self, Rejection> {
        let periodic = || {
            let [kind, cell, links] = name.split(':').collect::<Vec<_>>().try_into().ok()?;
            let link = |link: &str| link.split_once('-').and_then(|(u, v)| u.parse().ok().zip(v.parse().ok()));
            let links: Vec<_> = links.split(',').map(link).collect::<Option<_>>()?;
            Self::periodic(&read_graph6(cell).ok()?, &links, kind == "ring").ok().filter(|family| family.name == name)
        };
        Self::named(name).or_else(periodic).ok_or_else(|| Rejection::BadFamily(name.to_owned()))
    }
}

impl fmt::Display for Construction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}
