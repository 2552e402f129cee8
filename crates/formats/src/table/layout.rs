//! Tells from a table's first rows whether it lists edges or is a matrix, and whether it has a header.

use super::SAMPLE;
use crate::builder::number;
use crate::matrix::entry;

/// What headers call the two ends of an edge, less case and punctuation.
const END_NAMES: [(&str, &str); 10] = [
    ("source", "target"),
    ("sourceid", "targetid"),
    ("source", "destination"),
    ("from", "to"),
    ("fromnodeid", "tonodeid"),
    ("src", "dst"),
    ("node1", "node2"),
    ("nodea", "nodeb"),
    ("vertex1", "vertex2"),
    ("vertexa", "vertexb"),
];

pub(super) enum Layout {
    Edges { ends: (usize, usize), header: bool },
    Matrix { header: bool, labels: bool },
}

/// The columns that a header gives to the two ends of an edge.
pub(crate) fn edge_columns(header: &[&str]) -> Option<(usize, usize)> {
    let is = |cell: &str, name: &str| {
        cell.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).eq(name.bytes())
    };
    let column = |name| header.iter().position(|cell| is(cell, name));
    END_NAMES.iter().find_map(|(u, v)| column(u).zip(column(v)))
}

/// `head` is the first row, and `body` the next few.
pub(super) fn layout(head: &[&str], body: &[Vec<&str>]) -> Layout {
    let is_entry = |cell: &&str| entry(cell).is_some();
    let is_number = |cell: &&str| number(cell).is_some();
    let entries_from = |column| !body.is_empty() && body.iter().all(|row| row.iter().skip(column).all(is_entry));
    let has_row_labels = entries_from(1) && body.iter().all(|row| row.first().is_some_and(|cell| head.contains(cell)));
    let diagonal_is_zero = |offset: usize| {
        let is_zero =
            |(index, row): (usize, &Vec<&str>)| row.get(index + offset).is_some_and(|c| entry(c) == Some(false));
        entries_from(0) && body.iter().enumerate().all(is_zero)
    };
    let is_bit = |cell: &&str| entry(cell) == Some(false) || number(cell).is_none_or(|number| number == 1.0);
    let all_bits = head.len() > 2 && entries_from(0) && body.iter().flatten().all(is_bit);
    let is_square = |rows: usize| head.len() > 2 && (rows == head.len() || head.len() > SAMPLE / 2);

    // `node1` is a vertex's name too, as `source` may be in a matrix, and then it comes again.
    let recurs = |column: usize| body.iter().any(|row| row != head && row.contains(&head[column]));
    let is_header = |&(u, v): &(usize, usize)| !(head[u].ends_with('1') || has_row_labels) || !(recurs(u) || recurs(v));
    if let Some(ends) = edge_columns(head).filter(is_header) {
        return Layout::Edges { ends, header: true };
    }
    match head {
        ["", ..] if has_row_labels => Layout::Matrix { header: true, labels: true },
        ["", _, _] => Layout::Edges { ends: (1, 2), header: true },
        ["", ..] => Layout::Matrix { header: true, labels: true },
        [corner, _, _, ..] if has_row_labels && !is_number(corner) && !is_entry(corner) => {
            Layout::Matrix { header: true, labels: true }
        }
        _ if head.iter().all(is_entry) && all_bits && head.iter().all(is_bit) => {
            Layout::Matrix { header: false, labels: false }
        }
        _ if all_bits || (is_square(body.len()) && diagonal_is_zero(0)) => {
            Layout::Matrix { header: true, labels: false }
        }
        [first, ..] if entry(first) == Some(false) && is_square(body.len() + 1) && diagonal_is_zero(1) => {
            Layout::Matrix { header: false, labels: false }
        }
        _ => {
            // Words over columns of numbers are a header, whatever they say.
            let numbers_below = !body.is_empty() && body.iter().all(|row| row.iter().take(2).all(is_number));
            Layout::Edges { ends: (0, 1), header: head.len() == 2 && !head.iter().any(is_number) && numbers_below }
        }
    }
}

/// Whether a matrix's header has a cell over the row labels. R leaves it out.
pub(super) fn has_corner(head: &[&str], body: &[Vec<&str>]) -> bool {
    head[0].is_empty() || body.iter().all(|row| row.first() != Some(&head[0]))
}
