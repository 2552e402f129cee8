//! The rows of an edge list or a table of edges, of which the first may be a header.

use crate::builder::{Builder, number, numbered, quoted, whole_number};
use crate::{ReadError, ReadOptions, Record};

/// What headers call the two ends of an edge, less case and punctuation.
const END_NAMES: [(&str, &str); 6] = [
    ("source", "target"),
    ("sourceid", "targetid"),
    ("source", "destination"),
    ("from", "to"),
    ("fromnodeid", "tonodeid"),
    ("src", "dst"),
];

/// The same, where the words are as likely to name vertices.
const DOUBTFUL_END_NAMES: [(&str, &str); 5] =
    [("node1", "node2"), ("nodea", "nodeb"), ("vertex1", "vertex2"), ("vertexa", "vertexb"), ("u", "v")];

/// The columns that a header gives to the two ends of an edge, and whether its words could only be a header's.
pub(crate) fn end_columns(header: &[impl AsRef<str>]) -> Option<((usize, usize), bool)> {
    let column = |name| header.iter().position(|cell| letters(cell.as_ref()).eq(str::bytes(name)));
    let find = |names: &[(&'static str, &'static str)]| names.iter().find_map(|&(u, v)| column(u).zip(column(v)));
    find(&END_NAMES).map(|ends| (ends, true)).or_else(|| Some((find(&DOUBTFUL_END_NAMES)?, false)))
}

fn letters(cell: &str) -> impl Iterator<Item = u8> {
    cell.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
}

/// Whether `word` is the `{…}` that networkx writes after an edge.
pub(crate) fn is_attributes(word: &str) -> bool {
    word == "{}" || (word.starts_with('{') && word.ends_with('}') && word.contains(':'))
}

#[derive(Default)]
pub(crate) struct Edges {
    /// The first row and its line. What it is depends on the others.
    first: Option<(usize, Vec<String>)>,
    others: Builder,
    count: usize,
    /// The line of the second row, and whether it has a weight.
    second: Option<(usize, bool)>,
}

impl Edges {
    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub(crate) fn add(&mut self, line: usize, cells: &[&str]) -> Result<(), String> {
        let Some((_, first)) = &self.first else {
            self.first = Some((line, cells.iter().map(|&cell| cell.to_owned()).collect()));
            return Ok(());
        };
        self.count += 1;
        // Files that were joined repeat their header. Counts may repeat as an edge.
        if first == cells && cells.iter().any(|cell| number(cell).is_none()) {
            return Ok(());
        }
        let weighted = has_weight(cells)?;
        same_weights(*self.second.get_or_insert((line, weighted)), weighted)?;
        self.others.join_named(cells[0], cells[1])
    }

    /// In a table, unlike an edge list, a header is to be expected.
    pub(crate) fn finish(mut self, options: ReadOptions, is_table: bool) -> Result<Option<Record>, ReadError> {
        let Some((line, first)) = self.first.take() else { return Ok(None) };
        let first: Vec<&str> = first.iter().map(String::as_str).collect();
        let is_header = options.header.map_or_else(|| self.is_header(&first, is_table), Ok);
        let start = is_header.and_then(|is_header| if is_header { self.header(&first) } else { self.edge(&first) });
        let builder = start.and_then(|start| start.merged(&self.others)).and_then(|all| self.check_names(all));
        Ok(Some(builder.map_err(|cause| ReadError::at(line, cause))?.finish(line)))
    }

    fn is_header(&self, first: &[&str], is_table: bool) -> Result<bool, String> {
        let doubt = |kind| Err(format!("this may be {kind} or an edge; give --header yes or --header no"));
        let [u, v, ref rest @ ..] = *first else { return Ok(false) };
        let (names, columns) = (self.others.names(), end_columns(first));
        let recurs = [u, v].iter().any(|end| self.others.find(end).is_some());
        let numbers = names.iter().filter(|name| number(name).is_some()).count();
        let over_numbers = numbers > 0 && numbers == names.len();
        // `node1 node2` may well be an edge beside `node3`.
        let has_kin = || names.iter().any(|name| letters(name).take(4).eq(letters(u).take(4)) || name.len() == u.len());
        match columns {
            _ if rest.iter().any(|word| is_attributes(word)) => Ok(false),
            _ if self.counts(first).is_some() => doubt("a count of vertices and edges"),
            // pandas numbers the columns that have no name.
            _ if is_count_from_zero(first) && !recurs && numbers < names.len() => {
                if is_table && numbers == 0 {
                    Ok(true)
                } else {
                    doubt("pandas' header")
                }
            }
            None if names.is_empty() && rest.is_empty() && [u, v].iter().all(|end| is_pair(end)) => {
                Err("this may be one edge or two; put each edge on a line, or the names in double quotes".into())
            }
            _ if rest.iter().any(|word| number(word).is_some()) => Ok(false),
            Some((_, true)) if recurs && rest.is_empty() => doubt("a header"),
            Some((_, sure)) if sure || !rest.is_empty() || (!recurs && (over_numbers || !has_kin())) => Ok(true),
            _ if recurs || names.is_empty() || [u, v].iter().any(|end| number(end).is_some()) => Ok(false),
            _ if over_numbers && is_table => Ok(true),
            _ if over_numbers || is_table || columns.is_some() => doubt("a header or a title,"),
            _ => Ok(false),
        }
    }

    /// The vertices that a header declares.
    fn header(&self, header: &[&str]) -> Result<Builder, String> {
        if let Some((order, first)) = self.counts(header) {
            return numbered(order, first);
        }
        let is_weight = |word: &str| ["2", "w", "weight"].iter().any(|name| word.eq_ignore_ascii_case(name));
        let is_named = matches!(end_columns(header), Some(((0, 1) | (1, 0), _)));
        match self.second {
            None => Err("there is a header and no edges; if this line is an edge, give --header no".into()),
            _ if header.iter().all(|word| number(word).is_some()) && !is_count_from_zero(header) => {
                Err(format!("these numbers do not count the vertices and the {} edges that follow", self.count))
            }
            Some((_, true)) if header.len() != 3 || !(is_named || is_weight(header[2])) => {
                Err("which two columns hold the vertices? Head the three `source`, `target` and `weight`".into())
            }
            _ => Ok(Builder::default()),
        }
    }

    fn edge(&self, cells: &[&str]) -> Result<Builder, String> {
        let (weighted, mut builder) = (has_weight(cells)?, Builder::default());
        self.second.map_or(Ok(()), |second| same_weights(second, weighted))?;
        builder.join_named(cells[0], cells[1]).map(|()| builder)
    }

    /// The order and the least vertex, if `row` could count the vertices and the other rows.
    fn counts(&self, row: &[&str]) -> Option<(usize, usize)> {
        let [order, size] = row else { return None };
        let (order, size): (usize, usize) = (order.parse().ok()?, size.parse().ok()?);
        let names = self.others.names().iter().map(|name| name.parse().ok()).collect::<Option<Vec<usize>>>()?;
        let first = usize::from(!names.contains(&0));
        (size == self.count && size > 0 && names.iter().all(|&name| name - first < order)).then_some((order, first))
    }

    fn check_names(&self, builder: Builder) -> Result<Builder, String> {
        let respelled = |name: &String| builder.find(&whole_number(name)?).map(|other| (name.clone(), other));
        if let Some((name, other)) = builder.names().iter().find_map(respelled) {
            let (one, other) = (quoted(&name), quoted(builder.name(other)));
            return Err(format!("{one} and {other} may be one vertex or two; spell them alike, or further apart"));
        }
        // In `e 1 2` or `1 to 2`, the last number is no weight.
        let words: Vec<_> = (0..builder.order()).filter(|&vertex| number(builder.name(vertex)).is_none()).collect();
        match (&words[..], self.second) {
            (&[word], Some((_, true))) if builder.arcs().all(|(u, v)| u == word || v == word) => Err(format!(
                "{} is on every line, and may be no vertex; delete it, or the weights",
                quoted(builder.name(word))
            )),
            _ => Ok(builder),
        }
    }
}

fn has_weight(cells: &[&str]) -> Result<bool, String> {
    match *cells {
        [_, _] => Ok(false),
        [_, _, attributes] if is_attributes(attributes) => Ok(false),
        [_, _, weight] if number(&weight.replace(',', ".")).is_some() => Ok(true),
        [only] => Err(format!("an edge needs two vertices, and {} is one", quoted(only))),
        _ => Err("an edge is two vertices and at most a weight; put a name with spaces in double quotes, \
                  or in a table head the two columns `source` and `target`"
            .into()),
    }
}

fn same_weights((line, expected): (usize, bool), weighted: bool) -> Result<(), String> {
    if weighted == expected {
        return Ok(());
    }
    Err(format!(
        "only one of this line and line {line} has a third number; give every edge a weight or none, \
         or if each line is a vertex and its neighbours, give --input-format adjlist"
    ))
}

fn is_count_from_zero(cells: &[&str]) -> bool {
    cells.iter().enumerate().all(|(index, cell)| cell.parse() == Ok(index))
}

fn is_pair(name: &str) -> bool {
    name.starts_with('(') && name.matches(',').count() == 1
}
