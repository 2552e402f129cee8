//! Tells whether a graph, however it is labelled, belongs to a family. Nothing here plays a game.

mod forests;
mod mops;

use matcher_graph::Graph;
use matcher_symmetry::isomorphism;

pub use forests::Forest;
pub use mops::{outer_cycle, triangle_partition};

use crate::{Class, Family, Size};

impl Family {
    /// The size at which `graph` is a member, if it is one. Disconnected members of the forest families count,
    /// and a grid is given with no more rows than columns.
    pub fn recognise(self, graph: &Graph) -> Option<Size> {
        let order = graph.order();
        let is_only_member = |class: &Class| class.members().any(|member| isomorphism(&member, graph).is_some());
        let belongs = match self {
            Self::ForestD | Self::ForestE | Self::ForestF => self.forest()?.contains(graph),
            Self::Mop => outer_cycle(graph).is_some(),
            Self::Tree => graph.is_tree(),
            Self::Connected => graph.is_connected(),
            Self::Grid => {
                let sides = (1..=order.isqrt()).filter(|&r| order.is_multiple_of(r)).map(|r| Size::Sides(r, order / r));
                return sides.flat_map(|size| Class::new(self, size)).find(is_only_member).map(Class::size);
            }
            _ => return self.at(order / self.order_per_size()).ok().filter(is_only_member).map(Class::size),
        };
        belongs.then_some(Size::Order(order))
    }

    /// Whether `graph` is a member at some size.
    pub fn contains(self, graph: &Graph) -> bool {
        self.recognise(graph).is_some()
    }
}
