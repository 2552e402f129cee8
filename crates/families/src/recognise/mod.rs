//! Tells whether a graph, however it is labelled, belongs to a family. Nothing here plays a game.

mod forests;
mod mops;

use matcher_graph::Graph;
use matcher_symmetry::isomorphism;

pub use forests::Forest;
pub use mops::{outer_cycle, triangle_partition};

use crate::table::Rule;
use crate::{Class, Family, Size};

impl Family {
    /// The size at which `graph` is a member, if it is one. Disconnected members of the forest families count,
    /// and a grid is given with no more rows than columns.
    pub fn recognise(self, graph: &Graph) -> Option<Size> {
        let order = graph.order();
        let belongs = match self {
            Self::ForestD | Self::ForestE | Self::ForestF => self.forest()?.contains(graph),
            Self::Mop => outer_cycle(graph).is_some(),
            Self::Tree => graph.is_tree(),
            Self::Connected => graph.is_connected(),
            _ => {
                let is_graph =
                    |class: &Class| class.only_member().is_some_and(|one| isomorphism(&one, graph).is_some());
                return self.classes_of_order(order).into_iter().find(is_graph).map(Class::size);
            }
        };
        belongs.then_some(Size::Order(order))
    }

    /// No size exceeds the order, and no order falls as a size grows.
    fn classes_of_order(self, order: usize) -> Vec<Class> {
        let sizes = match self.rule() {
            Rule::Sides(_, _, order_at, _) => (1..=order)
                .flat_map(|a| (1..=order).take_while(move |&b| order_at(a, b) <= order).map(move |b| Size::Sides(a, b)))
                .collect(),
            Rule::M(least, order_at, _) => (least..).take_while(|&m| order_at(m) <= order).map(Size::M).collect(),
            _ => vec![Size::Order(order)],
        };
        sizes.into_iter().flat_map(|size| Class::new(self, size)).filter(|class| class.order() == order).collect()
    }

    /// Whether `graph` is a member at some size.
    pub fn contains(self, graph: &Graph) -> bool {
        self.recognise(graph).is_some()
    }
}
