//! One player's steps, and what the checker will know once it has read them.

use matcher_checker::classes::Table;
use matcher_checker::{Rule, Side, Step};
use matcher_core::{Pattern, Reservation};
use matcher_graph::{Bits, Graph};
use rustc_hash::FxHashMap;

use super::greedy::has_copy;
use crate::ProveError;

/// What is left for the steps of both players.
pub(super) struct Room {
    /// Before the checker would refuse the file.
    pub file_bytes: usize,
    pub memory: Reservation,
}

pub(super) struct Steps<'a, const W: usize> {
    graph: &'a Graph,
    pattern: &'a Pattern,
    side: Side,
    trees: Option<&'a Table>,
    room: &'a mut Room,
    proved: FxHashMap<Bits<W>, i64>,
    pub list: Vec<Step>,
}

impl<'a, const W: usize> Steps<'a, W> {
    pub fn new(
        graph: &'a Graph,
        pattern: &'a Pattern,
        side: Side,
        trees: Option<&'a Table>,
        room: &'a mut Room,
    ) -> Self {
        Self { graph, pattern, side, trees, room, proved: FxHashMap::default(), list: Vec::new() }
    }

    /// The bound that the checker will have for a connected piece.
    pub fn bound_on(&self, piece: Bits<W>) -> i64 {
        let known = self.proved.get(&piece).copied().or_else(|| self.trees?.tree_value(self.graph, piece));
        known.unwrap_or_else(|| match self.side {
            Side::AtLeast => has_copy(self.graph, self.pattern, piece).into(),
            Side::AtMost => (piece.len() / self.pattern.order()) as i64,
        })
    }

    pub fn clear(&mut self) {
        self.proved.clear();
        self.list.clear();
    }

    pub fn push(&mut self, piece: Bits<W>, bound: i64, rule: Rule) -> Result<(), ProveError> {
        let position = hexadecimal(piece);
        let (written, held) = match &rule {
            Rule::Open(_) => (0, 0),
            Rule::Regions(regions) => (regions.len() * (position.len() + 3), regions.len() * (position.len() + 56)),
            Rule::Reply(vertices) | Rule::Cover(vertices) | Rule::Apart(vertices) | Rule::Map(vertices) => {
                (vertices.iter().map(|vertex| vertex.max(&1).ilog10() as usize + 2).sum(), 2 * vertices.capacity())
            }
        };
        let file_bytes = self.room.file_bytes.checked_sub(position.len() + written + 26);
        self.room.file_bytes = file_bytes.ok_or(ProveError::TooLarge)?;
        // The list, and the tables that hold an entry for the piece, are three times their contents while they double.
        let entries = 3 * (size_of::<Step>() + size_of::<(Bits<W>, i64)>()) + 2 * piece.len() + 64;
        self.room.memory.grow(entries + position.len() + held)?;
        self.proved.insert(piece, bound);
        self.list.push(Step(position, bound as u16, rule));
        Ok(())
    }
}

pub(super) fn hexadecimal<const W: usize>(set: Bits<W>) -> String {
    let mut words = set.0.iter().rev().skip_while(|&&word| word == 0);
    let first = format!("{:x}", words.next().unwrap_or(&0));
    words.fold(first, |text, word| text + &format!("{word:016x}"))
}
