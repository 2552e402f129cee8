//! Rooted patterns and their names.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use matcher_graph::Graph;

use super::copies::Shape;

/// A connected graph of 2 to 8 vertices, some of which are roots.
///
/// ```
/// use matcher_core::Pattern;
/// use matcher_graph::Graph;
///
/// let paw = Graph::from_edges(4, [(0, 1), (1, 2), (2, 0), (2, 3)]);
/// assert_eq!(Pattern::new(paw, &[3])?.name(), "Cx:3");
/// assert_eq!("c5".parse::<Pattern>()?.order(), 5);
/// # Ok::<(), matcher_core::PatternError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    name: String,
    pub(super) place_in_names: Option<usize>,
    graph: Graph,
    roots: Vec<usize>,
    pub(crate) shape: Shape,
}

/// Why a graph or a name is not a [`Pattern`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// The graph has this many vertices, which is too few or too many.
    #[error("a pattern has 2 to {most} vertices, and this one has {0}", most = Pattern::MAX_ORDER)]
    Order(usize),
    /// The graph is not connected.
    #[error("a pattern must be connected, and this one is not")]
    Disconnected,
    /// The list of roots is empty.
    #[error("a pattern needs at least one root")]
    NoRoot,
    /// A root is not a vertex of the graph.
    #[error("root {root} is out of range: the pattern's vertices are 0 to {}", order - 1)]
    RootOutOfRange {
        /// The root.
        root: usize,
        /// The order of the graph.
        order: usize,
    },
    /// The text has a colon, and is not a graph6 string followed by roots.
    #[error("cannot read `{text}` as a graph6 string, a colon and roots, such as Ch:0+3: {cause}")]
    Unreadable {
        /// The text.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The text of a game does not end in a player.
    #[error("`{0}` must end in /max or /min, for the initiator")]
    NoInitiator(String),
    /// No pattern has this name.
    #[error(
        "unknown game `{0}`; use star, stripe, unrooted, edge, claw, \
         a path p2 to p8, a cycle c3 to c8, a clique k2 to k8, a star s1 to s7 by its leaves, \
         or graph6 and roots such as Ch:0+3"
    )]
    UnknownName(String),
}

impl Pattern {
    /// The most vertices that a pattern may have.
    pub const MAX_ORDER: usize = 8;

    /// The names that [`str::parse`] knows.
    pub const NAMES: [&str; 32] = [
        "star", "stripe", "unrooted", "edge", "claw", "p2", "p3", "p4", "p5", "p6", "p7", "p8", "c3", "c4", "c5", "c6",
        "c7", "c8", "k2", "k3", "k4", "k5", "k6", "k7", "k8", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
    ];

    /// The pattern on `graph` with the given roots. Its name is the graph6 string, a colon, and the roots joined by `+`.
    pub fn new(graph: Graph, roots: &[usize]) -> Result<Self, PatternError> {
        let order = check_order(graph.order())?;
        if !graph.is_connected() {
            return Err(PatternError::Disconnected);
        }
        let roots = roots.iter().copied().sorted().dedup().collect_vec();
        match roots.last() {
            None => Err(PatternError::NoRoot),
            Some(&root) if root >= order => Err(PatternError::RootOutOfRange { root, order }),
            Some(_) => {
                let name = format!("{}:{}", graph.to_graph6(), roots.iter().join("+"));
                Ok(Self { name, place_in_names: None, shape: Shape::of(&graph, &roots), graph, roots })
            }
        }
    }

    /// P3 rooted at its centre.
    pub fn star() -> Self {
        Self::named("star", path(3), &[1])
    }

    /// P3 rooted at either end.
    pub fn stripe() -> Self {
        Self::named("stripe", path(3), &[0, 2])
    }

    /// P3 rooted anywhere.
    pub fn unrooted() -> Self {
        Self::named("unrooted", path(3), &[0, 1, 2])
    }

    /// K2 rooted at either end: the original matcher game.
    pub fn edge() -> Self {
        Self::named("edge", path(2), &[0, 1])
    }

    /// K1,3 rooted anywhere.
    pub fn claw() -> Self {
        Self::named("claw", star(4), &[0, 1, 2, 3])
    }

    /// The same graph with every vertex a root.
    pub fn rooted_anywhere(&self) -> Self {
        Self::new(self.graph.clone(), &(0..self.order()).collect_vec()).expect("the graph is already a pattern's")
    }

    /// What the `game` column calls this pattern.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pattern's graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The roots, in increasing order.
    pub fn roots(&self) -> &[usize] {
        &self.roots
    }

    /// The number of vertices that one round removes.
    #[inline]
    pub fn order(&self) -> usize {
        self.graph.order()
    }

    fn named(name: &str, graph: Graph, roots: &[usize]) -> Self {
        let place_in_names = Self::NAMES.iter().position(|&known| known == name);
        Self { name: name.to_owned(), place_in_names, ..Self::new(graph, roots).expect("named patterns are valid") }
    }

    fn spelt_out(graph6: &str, roots: &str) -> Result<Self, PatternError> {
        let unreadable = |cause: String| PatternError::Unreadable { text: format!("{graph6}:{roots}"), cause };
        let graph = Graph::from_graph6(graph6).map_err(|error| unreadable(error.to_string()))?;
        let number = |root: &str| root.parse().map_err(|_| unreadable(format!("`{root}` is not a vertex's number")));
        Self::new(graph, &roots.split('+').map(number).collect::<Result<Vec<_>, _>>()?)
    }
}

/// Reads `star`, `stripe`, `unrooted`, `edge` and `claw`, and these, in which every vertex is a root:
/// the path `pN`, cycle `cN` and clique `kN` on N vertices, and the star `sN` with centre 0 and N leaves.
/// It also reads what any other pattern prints, such as `Ch:0+3`.
impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(typed: &str) -> Result<Self, PatternError> {
        if let Some((graph6, roots)) = typed.split_once(':') {
            return Self::spelt_out(graph6, roots);
        }
        let name = typed.to_ascii_lowercase();
        let numbered = name.split_at_checked(1).and_then(|(kind, size)| Some((kind, size.parse::<u16>().ok()?.into())));
        let graph = match (name.as_str(), numbered) {
            ("star", _) => return Ok(Self::star()),
            ("stripe", _) => return Ok(Self::stripe()),
            ("unrooted", _) => return Ok(Self::unrooted()),
            ("edge", _) => return Ok(Self::edge()),
            ("claw", _) => return Ok(Self::claw()),
            (_, Some(("p", order))) => path(check_order(order)?),
            (_, Some(("s", leaves))) => star(check_order(leaves + 1)?),
            (_, Some(("k", order))) => {
                Graph::from_edges(check_order(order)?, (0..order).array_combinations().map(|[u, v]| (u, v)))
            }
            (_, Some(("c", order @ 3..))) => {
                Graph::from_edges(check_order(order)?, (0..order).circular_tuple_windows())
            }
            _ => return Err(PatternError::UnknownName(typed.to_owned())),
        };
        let roots = (0..graph.order()).collect_vec();
        Ok(Self::named(&name, graph, &roots))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

fn check_order(order: usize) -> Result<usize, PatternError> {
    if (2..=Pattern::MAX_ORDER).contains(&order) { Ok(order) } else { Err(PatternError::Order(order)) }
}

fn path(order: usize) -> Graph {
    Graph::from_edges(order, (0..order).tuple_windows())
}

fn star(order: usize) -> Graph {
    Graph::from_edges(order, (1..order).map(|leaf| (0, leaf)))
}
