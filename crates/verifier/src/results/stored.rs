//! Summaries of the CSV files that earlier runs wrote.
//!
//! A file may have been cut short by a kill, a full disk or an editor, and says nothing of what was planned. But a run
//! gives each of its claims a row for every check at every size, and counts every graph of an order. So whatever a file
//! lacks of that is unfinished, unless another file has it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use matcher_families::Family;

use super::{COLUMNS, Row, Summary, Verdict};
use crate::{Check, Claim, Over, every_claim};

/// Why a file cannot be summarised.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct SummarizeError {
    path: PathBuf,
    cause: String,
}

/// A summary for each claim or strategy that has a row in these files.
pub fn summarize(paths: &[PathBuf]) -> Result<Vec<Summary>, SummarizeError> {
    let mut rows = Vec::new();
    for path in paths {
        let written = read(path).map_err(|cause| SummarizeError { path: path.clone(), cause })?;
        let missing = missing(&written, &format!("the row is missing from {}", path.display()));
        rows.extend(written.into_iter().chain(missing));
    }
    // Of several rows on the same graphs, one that is finished stands for all, and a graver one before a milder.
    let rank = |row: &Row| (row.verdict != Verdict::Unfinished, row.verdict);
    let best = rows.iter().into_grouping_map_by(|row| row.key()).max_by_key(|_, row| rank(row));
    // Two inputs have different graphs of one order.
    let chosen = rows.iter().map(|row| if row.family == Over::INPUT { row } else { best[&row.key()] });
    Ok(Summary::of(every_claim(), chosen.unique().cloned().collect()))
}

fn read(path: &Path) -> Result<Vec<Row>, String> {
    let mut reader =
        csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path).map_err(|error| error.to_string())?;
    if reader.headers().is_ok_and(|header| !header.is_empty() && !header.iter().contains(COLUMNS[0])) {
        return Err(format!(
            "this is not a CSV file as verify writes it: line 1 must be the header {},…",
            COLUMNS[..4].join(",")
        ));
    }
    let rows = reader.into_deserialize().try_collect();
    let mut rows: Vec<Row> =
        rows.map_err(|error| format!("this is not a whole CSV file as verify writes it: {error}"))?;
    for (row, line) in rows.iter_mut().zip(2..) {
        let claim = every_claim().find(|claim| claim.id == row.claim);
        let claim = claim.ok_or_else(|| format!("line {line}: unknown claim `{}`", row.claim))?;
        // A row that passes has a note only if it speaks for a share of its graphs.
        if matches!(row.verdict, Verdict::Holds | Verdict::Proved) && !row.note.is_empty() {
            return Err(format!("line {line} passes with a reservation (\"{}\"); merge the shards first", row.note));
        }
        if let Some(all) = members(claim, row).filter(|&all| row.graphs != all && row.verdict < Verdict::Unfinished) {
            (row.verdict, row.note) = (Verdict::Unfinished, format!("it counts {} of the {all} graphs", row.graphs));
        }
    }
    if rows.is_empty() { Err("it has no rows".to_owned()) } else { Ok(rows) }
}

/// How many graphs a row for a whole order must count, where a formula tells.
fn members(claim: &Claim, row: &Row) -> Option<u64> {
    claim.checks.iter().find(|check| row.reports(claim, check) && check.when.is_none() && !row.is_one_graph())?;
    row.family.parse::<Family>().ok()?.at(row.order).ok()?.count()
}

/// The rows that any run that wrote `rows` must also have written.
fn missing(rows: &[Row], note: &str) -> Vec<Row> {
    let places = rows.iter().unique_by(|row| row.place()).collect_vec();
    let mut owed = Vec::new();
    for claim in every_claim().filter(|claim| rows.iter().any(|row| row.claim == claim.id)) {
        // On the user's graphs, `--family` chooses among a claim's checks.
        let is_on_input = |check: &Check| rows.iter().any(|row| row.family == Over::INPUT && row.reports(claim, check));
        let on_input =
            claim.checks.iter().filter(|check| is_on_input(check)).map(|check| claim.graphs_of(check)).collect_vec();
        for (check, place) in claim.checks.iter().cartesian_product(&places) {
            let (over, family) = (claim.graphs_of(check), place.family.as_str());
            if over.names().contains(&family) || (family == Over::INPUT && on_input.contains(&over)) {
                owed.push(Row::about(claim, check, family, (place.r, place.m, place.order)).left_undone(note));
            }
        }
    }
    let written: HashSet<_> = rows.iter().map(Row::key).collect();
    owed.into_iter().filter(|row| !written.contains(&row.key())).collect()
}
