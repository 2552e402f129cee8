//! Packs the trees that hang from a graph, from the leaves in. On a forest that is everything, in one pass.
//!
//! Each vertex gathers the branches that hang from it and hold no copy. Every copy that meets those branches passes
//! through the vertex, so a packing has at most one. As soon as a copy fits among them, it can stand in for that one.

use matcher_graph::Bits;

use super::host::{Host, Packing, Stopped};

/// Moves copies that some maximum packing has from `free` into `packing`, and drops the vertices that they strand.
pub fn pack<const W: usize>(host: &Host<W>, free: &mut Bits<W>, packing: &mut Packing<W>) -> Result<(), Stopped> {
    let is_leaf = |vertex, trunk| {
        let mut others = host.neighbours(vertex) & trunk;
        others.pop_first();
        others.is_empty()
    };
    let mut trunk = *free;
    let mut leaves: Bits<W> = trunk.iter().filter(|&vertex| is_leaf(vertex, trunk)).collect();
    if leaves.is_empty() {
        return Ok(());
    }
    let mut gathered: Vec<_> = (0..host.graph.order()).map(Bits::<W>::single).collect();
    while let Some(leaf) = leaves.pop_first() {
        trunk.remove(leaf);
        let branch = gathered[leaf];
        let Some(stem) = (host.neighbours(leaf) & trunk).first() else {
            *free -= branch;
            continue;
        };
        gathered[stem] |= branch;
        if let Some(copy) = host.copy_through(gathered[stem], stem)? {
            packing.push(copy);
            *free -= gathered[stem];
            trunk.remove(stem);
            leaves.remove(stem);
            leaves |= (host.neighbours(stem) & trunk).iter().filter(|&vertex| is_leaf(vertex, trunk)).collect();
        } else if is_leaf(stem, trunk) {
            leaves.insert(stem);
        }
    }
    Ok(())
}
