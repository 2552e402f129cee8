//! Values on strips and rings from a table of classes, which reads a position one copy of the cell at a time.

use super::{Construction, Layout};
use crate::classes::{Grammar, Part, Rule, Table};
use crate::strip::require;
use crate::{Formula, Rejection};

const START: usize = 0;
const NEXT: usize = 1;
const END: usize = 2;

/// The grammar that builds a strip or a ring from left to right.
///
/// Hubs, and the first `span` copies of a ring, are *held*: they are terminals until the end. The other copies are
/// *columns*. The start adds `span` columns, each next step one, and the end `span` more.
pub struct Columns {
    /// The rules for the start, the next column and the end.
    pub grammar: Grammar,
    /// For each vertex of each rule, its column, counted from the first that the rule adds, and its place in the cell.
    places: [Vec<Option<(usize, usize)>>; 3],
    span: usize,
    /// A column with no hole.
    whole: usize,
}

impl Columns {
    /// Reads the rules off the shortest member that uses all three.
    pub fn new(family: &Construction) -> Result<Self, Rejection> {
        require(family.layout != Layout::Clique, "a table of classes is for strips and rings")?;
        let (width, span) = (family.cell.order(), family.span());
        let first = if family.layout == Layout::Strip { 0 } else { span };
        let bounds = [first, first + span, first + span + 1, first + 2 * span + 1].map(|copy| copy * width);
        let graph = family.build(first + 2 * span + 1);
        let held: Vec<_> = (0..bounds[0]).chain(bounds[3]..graph.order()).collect();
        let terminals = |cut: usize| {
            let is_linked = |&vertex: &usize| graph.neighbours(vertex).any(|other| (bounds[0]..cut).contains(&other));
            held.iter().copied().chain((cut..bounds[3]).filter(is_linked)).collect::<Vec<_>>()
        };
        let (mut rules, mut places) = (Vec::new(), [const { Vec::new() }; 3]);
        for rule in [START, NEXT, END] {
            let (from, to) = (bounds[rule], bounds[rule + 1]);
            let vertices: Vec<_> = terminals(to).into_iter().chain(from..to).collect();
            let outer = if rule == END { 0 } else { vertices.len() - (to - from) };
            let edges = graph.induced(&vertices).edges().filter(|&(u, v)| u.max(v) >= outer).collect();
            let at = terminals(from).into_iter().filter_map(|terminal| vertices.iter().position(|&v| v == terminal));
            let parts = if rule == START { Vec::new() } else { vec![Part { sort: 1, at: at.collect() }] };
            rules.push(Rule { sort: usize::from(rule != END), order: vertices.len(), edges, parts });
            let place = |vertex: &usize| (!held.contains(vertex)).then(|| ((vertex - from) / width, vertex % width));
            places[rule] = vertices.iter().map(place).collect();
        }
        let grammar = Grammar::new(vec![0, terminals(bounds[1]).len()], rules)?;
        Ok(Self { grammar, places, span, whole: (1 << width) - 1 })
    }

    /// The score of each member, from a checked table.
    pub(super) fn members(&self, family: &Construction, table: &Table) -> Option<Formula> {
        match family.layout {
            // Empty columns bring a short strip up to the length that the grammar needs.
            Layout::Strip => self.scores(table, [&[], &vec![0; 2 * self.span]], 0, 1),
            _ => self.scores(table, [&[], &[]], self.span, 3 * self.span),
        }
    }

    /// For each m ≥ `from`, the score of `m − taken` whole columns between the columns `before` and `after`.
    pub(super) fn scores(&self, table: &Table, ends: [&[usize]; 2], taken: usize, from: usize) -> Option<Formula> {
        let [before, after] = ends;
        // Once the table sees only whole columns, a class that comes round again comes round for ever.
        let mut classes = vec![self.read(table, &[before, &vec![self.whole; 2 * self.span]].concat()).0];
        let again = loop {
            let (class, _) = self.step(table, NEXT, &vec![self.whole; self.span + 1], &classes[classes.len() - 1..]);
            match classes.iter().position(|&earlier| earlier == class) {
                Some(again) => break again,
                None => classes.push(class),
            }
        };
        Formula::from_fn(from, taken + 2 * self.span + again, classes.len() - again, |m| {
            let columns = [before, &vec![self.whole; m - taken], after].concat();
            let (class, score) = self.read(table, &columns);
            score + self.step(table, END, &columns[columns.len() - self.span..], &[class]).1
        })
    }

    /// The class and the score of all but the last `span` of at least `2·span` columns.
    fn read(&self, table: &Table, columns: &[usize]) -> (usize, i64) {
        (self.span..columns.len() - self.span).fold(self.step(table, START, columns, &[]), |(class, score), next| {
            let (class, gain) = self.step(table, NEXT, &columns[next..], &[class]);
            (class, score + gain)
        })
    }

    fn step(&self, table: &Table, rule: usize, columns: &[usize], part: &[usize]) -> (usize, i64) {
        let remains =
            |place: &Option<(usize, usize)>| place.map_or(1, |(column, vertex)| columns[column] >> vertex & 1);
        let present = self.places[rule].iter().enumerate().map(|(index, place)| remains(place) << index).sum();
        table.step(&self.grammar, rule, present, part)
    }
}
