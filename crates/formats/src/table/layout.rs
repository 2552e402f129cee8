//! Tells from a table's first rows whether it lists edges or is a matrix.

use super::SAMPLE;
use crate::builder::number;
use crate::edges::{end_columns, is_attributes};
use crate::matrix::entry;

pub(super) enum Layout {
    /// Edges in these two columns, under a header.
    Columns(usize, usize),
    /// Edges in the first two columns, and perhaps a weight. The rest of the table shows if there is a header.
    Pairs,
    /// A matrix, perhaps under a header and with a label before each row.
    Matrix { header: bool, labels: bool },
}

/// `head` is the first row, of `width` cells, `body` the next few, and `header` what the user says of the first.
pub(super) fn layout(head: &[&str], body: &[Vec<&str>], width: usize, header: Option<bool>) -> Layout {
    let is_entry = |cell: &&str| entry(cell).is_some();
    let entries_from = |column| !body.is_empty() && body.iter().all(|row| row.iter().skip(column).all(is_entry));
    let has_labels = entries_from(1) && body.iter().all(|row| row.first().is_some_and(|cell| head.contains(cell)));
    let is_zero = |row: &[&str], column: usize| row.get(column).is_none_or(|cell| entry(cell) == Some(false));
    let diagonal_is_zero = |offset: usize| (offset..).zip(body).all(|(column, row)| is_zero(row, column));
    let is_square = |rows: usize| head.len() > 2 && (rows == head.len() || head.len() > SAMPLE / 2) && entries_from(0);
    let is_bit = |cell: &&str| is_entry(cell) && number(cell).is_none_or(|number| number == 0.0 || number == 1.0);
    let all_bits = head.len() > 2 && !body.is_empty() && body.iter().flatten().all(is_bit);
    let is_data = |cell: &&str| number(cell).is_some() || is_attributes(cell);

    let is_headed_matrix = all_bits || (is_square(body.len()) && diagonal_is_zero(0));
    let is_bare_matrix = match all_bits {
        true => head.iter().all(is_bit),
        false => is_zero(head, 0) && is_square(body.len() + 1) && diagonal_is_zero(1),
    };
    match (head, end_columns(head)) {
        _ if header == Some(false) && is_bare_matrix => Layout::Matrix { header: false, labels: false },
        _ if header == Some(false) => Layout::Pairs,
        // pandas' index, and its numbers for the columns of an edge and a weight.
        (["", "0", "1", "2"], _) if body.len() != 3 => Layout::Columns(1, 2),
        (["", ..], _) if has_labels && (head.len() != 3 || diagonal_is_zero(1)) => {
            Layout::Matrix { header: true, labels: true }
        }
        ([_, _, _, ..], Some(((u, v), sure)))
            if !has_labels && (sure || !is_headed_matrix) && !head.iter().any(is_data) =>
        {
            Layout::Columns(u, v)
        }
        // A third column may have no name.
        ([_, _], Some(((u, v), true))) if width > 2 => Layout::Columns(u, v),
        (["", u, _], _) if number(u).is_some() || body.first().is_none_or(|row| row.first() != Some(u)) => {
            Layout::Columns(1, 2)
        }
        _ if header.is_none() && is_bare_matrix => Layout::Matrix { header: false, labels: false },
        (["", ..], _) => Layout::Matrix { header: true, labels: true },
        ([corner, _, _, ..], _) if has_labels && !is_entry(corner) => Layout::Matrix { header: true, labels: true },
        _ if is_headed_matrix => Layout::Matrix { header: true, labels: false },
        _ => Layout::Pairs,
    }
}

/// Whether a matrix's header has a cell over the row labels. R leaves it out.
pub(super) fn has_corner(head: &[&str], body: &[Vec<&str>]) -> bool {
    head[0].is_empty() || body.iter().all(|row| row.first() != Some(&head[0]))
}

/// Whether three columns could as well be pandas' index and an edge, as an edge and its weight.
pub(super) fn may_be_indexed(rows: &[Vec<&str>]) -> bool {
    let is_indexed_edge = |(index, row): (usize, &Vec<&str>)| match row[..] {
        [first, u, v] => first.parse() == Ok(index) && u != v && v.parse::<usize>().is_ok(),
        _ => false,
    };
    rows.iter().enumerate().all(is_indexed_edge) && rows.iter().any(|row| row[2] != rows[0][2])
}
