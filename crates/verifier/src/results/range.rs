//! The sizes on which a claim was checked to the end.

use itertools::Itertools;

use super::Row;
use crate::Over;

/// As in `forest-d, tree n = 3..15; comb m = 1..12`.
pub(super) fn range(rows: &[Row]) -> String {
    let by_place = rows.iter().into_group_map_by(|row| row.place());
    // The user's graphs are whatever they are, so an order of theirs counts only if the claim applied there.
    let counts = |rows: &[&Row]| {
        rows.iter().all(|row| row.is_finished()) && rows.iter().any(|row| row.family != Over::INPUT || row.graphs > 0)
    };
    let checked = rows.iter().filter(|row| counts(&by_place[&row.place()])).collect_vec();
    let sizes_in = |family: &String| sizes(&checked.iter().copied().filter(|row| &row.family == family).collect_vec());
    let families =
        checked.iter().map(|row| &row.family).unique().map(|family| (family, sizes_in(family))).collect_vec();
    let alike = families.chunk_by(|a, b| a.1 == b.1);
    let mut parts = alike.map(|alike| format!("{} {}", alike.iter().map(|(family, _)| family).join(", "), alike[0].1));
    if checked.is_empty() { "none".to_owned() } else { parts.join("; ") }
}

fn sizes(rows: &[&Row]) -> String {
    let Row { family, r, m, .. } = rows[0];
    match (r, m) {
        _ if family == Over::WITNESS => rows.iter().map(|row| &row.graph6).unique().join(" and "),
        (Some(_), _) => grids(&rows.iter().filter_map(|row| row.r.zip(row.m)).sorted().dedup().collect_vec()),
        (_, Some(_)) => format!("m = {}", runs(rows.iter().filter_map(|row| row.m), 1)),
        _ => {
            format!("n = {}", runs(rows.iter().map(|row| row.order), if family.starts_with("forest") { 3 } else { 1 }))
        }
    }
}

/// By m and the greatest order, if that describes just these grids, and otherwise by their sides.
fn grids(sides: &[(usize, usize)]) -> String {
    let columns = sides.iter().map(|&(_, m)| m).unique().collect_vec();
    let most = sides.iter().map(|(r, m)| r * m).max().unwrap_or(0);
    let described: usize = columns.iter().map(|&m| (2..=m).filter(|r| r * m <= most).count()).sum();
    if described == sides.len() {
        return format!("m = {}, n ≤ {most}", runs(columns.into_iter(), 1));
    }
    let of_one_height =
        |alike: &[(usize, usize)]| format!("{}×({})", alike[0].0, runs(alike.iter().map(|&(_, m)| m), 1));
    sides.chunk_by(|a, b| a.0 == b.0).map(of_one_height).join(", ")
}

/// As in `1..4, 7`, so that a hole in a range shows.
fn runs(numbers: impl Iterator<Item = usize>, step: usize) -> String {
    let numbers = numbers.sorted().dedup().collect_vec();
    let mut runs = numbers.chunk_by(|a, b| a + step == *b).map(|run| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    });
    runs.join(", ")
}
