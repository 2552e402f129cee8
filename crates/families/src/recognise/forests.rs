//! Recognises the forests that are built from P3s.
//!
//! A forest has at most one partition into P3s, so the P3s are known and only an order of adding them is sought.
//! A P3 that could have been added last stays so when others are taken away, so they are peeled off greedily.

use matcher_graph::Graph;

/// The three families of forests that are built from disjoint P3s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Forest {
    /// Every other edge joins two centres.
    D,
    /// The P3s can be added in turn so that each meets the earlier ones only at its ends.
    E,
    /// The P3s can be added in turn so that each meets the earlier ones only at one end.
    F,
}

impl Forest {
    /// Whether `graph` is a member, connected or not.
    ///
    /// ```
    /// use matcher_families::Forest;
    ///
    /// let tree = matcher_graph::Graph::from_graph6("HhI?GCA").unwrap();
    /// assert!(Forest::E.contains(&tree) && !Forest::F.contains(&tree));
    /// ```
    pub fn contains(self, graph: &Graph) -> bool {
        self.construction(graph).is_some()
    }

    /// The P3s of a member, each as `[end, centre, end]`, in an order in which they can be added.
    /// In F, the first end is the one that meets earlier P3s.
    pub fn construction(self, graph: &Graph) -> Option<Vec<[usize; 3]>> {
        let (paths, path_of) = tiling(graph)?;
        if self == Self::D {
            return paths.iter().all(|&[a, _, b]| graph.degree(a) + graph.degree(b) == 2).then_some(paths);
        }
        let (mut peeled, mut order) = (vec![false; paths.len()], Vec::with_capacity(paths.len()));
        let mut pending: Vec<_> = (0..paths.len()).collect();
        while let Some(index) = pending.pop() {
            let links = |vertex| graph.neighbours(vertex).map(|u| path_of[u]).filter(|&p| p != index && !peeled[p]);
            let is_free = |vertex| links(vertex).next().is_none();
            let [a, centre, b] = paths[index];
            if !peeled[index] && is_free(centre) && (self == Self::E || is_free(a) || is_free(b)) {
                order.push(if is_free(b) { [a, centre, b] } else { [b, centre, a] });
                pending.extend(links(a).chain(links(b)));
                peeled[index] = true;
            }
        }
        order.reverse();
        (order.len() == paths.len()).then_some(order)
    }
}

/// The partition of a non-empty forest into P3s, and the index of each vertex's P3.
fn tiling(graph: &Graph) -> Option<(Vec<[usize; 3]>, Vec<usize>)> {
    let order = graph.order();
    if order == 0 || !order.is_multiple_of(3) {
        return None;
    }
    // Leaves are cut off one by one. Each hands its unfinished path, of one or two vertices, to its neighbour.
    let mut degrees: Vec<_> = (0..order).map(|vertex| graph.degree(vertex)).collect();
    let mut leaves: Vec<_> = (0..order).filter(|&vertex| degrees[vertex] <= 1).collect();
    let mut held: Vec<_> = (0..order).map(|vertex| ([vertex; 3], 1)).collect();
    let mut paths = Vec::new();
    while let Some(leaf) = leaves.pop() {
        let (path, length) = held[leaf];
        degrees[leaf] = 0;
        let stem = graph.neighbours(leaf).find(|&vertex| degrees[vertex] > 0);
        if length == 3 {
            let [top, second, third] = path;
            paths.push(if graph.has_edge(top, third) { [second, top, third] } else { path });
        } else {
            let (longer, used) = &mut held[stem?];
            longer.get_mut(*used..*used + length)?.copy_from_slice(&path[..length]);
            *used += length;
        }
        if let Some(stem) = stem {
            degrees[stem] -= 1;
            if degrees[stem] == 1 {
                leaves.push(stem);
            }
        }
    }
    // The vertices of a cycle are never cut off.
    (3 * paths.len() == order).then(|| {
        let mut path_of = vec![0; order];
        paths.iter().enumerate().for_each(|(index, path)| path.iter().for_each(|&vertex| path_of[vertex] = index));
        (paths, path_of)
    })
}
