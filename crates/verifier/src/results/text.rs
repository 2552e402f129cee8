//! The results as tables for people: one for each claim and family, with a line for each size.

use itertools::{Itertools, chain};
use matcher_sweep::{Column, Format, Rows, aligned};

use super::{Row, Summary, Verdict};
use crate::Over;

/// No one family has more claims or strategies than this.
const MOST_TABLES: usize = 12;

/// The tables of a run. A run of many claims leaves them to the summary, but for a counterexample or a broken strategy.
pub fn details(summaries: &[Summary]) -> String {
    let is_shown = |summary: &&Summary| {
        summaries.len() <= MOST_TABLES || matches!(summary.verdict, Verdict::Refuted | Verdict::Gap)
    };
    summaries.iter().filter(is_shown).map(claim).collect()
}

/// A claim's statement, its tables, and the reasons for whatever did not simply hold.
fn claim(summary: &Summary) -> String {
    let mut text = format!("{}: {}\n", summary.claim, summary.statement);
    for family in summary.rows.iter().map(|row| &row.family).unique() {
        let rows = summary.rows.iter().filter(|row| &row.family == family).collect_vec();
        let shown = rows.iter().copied().filter(|row| row.value.is_some() || row.verdict != Verdict::NotApplicable);
        text += &table(family, &shown.collect_vec()).lines().map(|line| format!("  {line}\n")).join("");
        text.extend(remarks(&rows).into_iter().map(|remark| format!("  {remark}\n")));
        text.push('\n');
    }
    text
}

/// A line for each claim, and what the verdicts amount to.
pub fn summary(summaries: &[Summary]) -> String {
    let column =
        |heading: &str, cell: fn(&Summary) -> String| (heading.to_owned(), summaries.iter().map(cell).collect());
    let table = align(vec![
        column("claim", |summary| summary.claim.clone()),
        column("range checked", |summary| summary.range.clone()),
        column("graphs", |summary| grouped(summary.graphs)),
        column("verdict", |summary| summary.verdict.to_string()),
        column("note", |summary| summary.note.clone()),
    ]);
    let verdicts = summaries.iter().map(|summary| summary.verdict).sorted().dedup_with_count();
    let counts = verdicts.map(|(count, verdict)| format!("{verdict}: {count}")).join(", ");
    format!("{table}\n{counts}. A sweep is not a proof: only `proved` reaches beyond the range checked.\n")
}

/// A part of a row: its heading, and its text.
type Field = (&'static str, fn(&Row) -> String);

const PLACE: [Field; 4] = [
    ("r", |row| number(row.r)),
    ("m", |row| number(row.m)),
    ("order", |row| row.order.to_string()),
    ("graph6", |row| if row.family == Over::WITNESS { row.graph6.clone() } else { String::new() }),
];
const ONE_GRAPH: [Field; 2] = [
    ("", |row| {
        row.lower.zip(row.upper).map_or_else(|| number(row.value), |(lower, upper)| format!("{lower}..{upper}"))
    }),
    ("expected", |row| row.expected.clone()),
];
const WHOLE_ORDER: [Field; 5] = [
    ("graphs", |row| grouped(row.graphs)),
    ("perfect", |row| row.perfect.map(grouped).unwrap_or_default()),
    ("members", |row| row.members.map(grouped).unwrap_or_default()),
    ("attained", |row| row.attained.map(grouped).unwrap_or_default()),
    ("sharpest", |row| row.sharpest.clone()),
];

fn table(family: &str, rows: &[&Row]) -> String {
    let lines = rows.chunk_by(|a, b| a.place() == b.place()).collect_vec();
    let Some(first) = rows.first() else { return String::new() };
    let column =
        |heading: String, cell: &dyn Fn(&[&Row]) -> String| (heading, lines.iter().map(|line| cell(line)).collect());
    let mut columns = vec![column("family".to_owned(), &|_| family.to_owned())];
    columns.extend(PLACE.map(|(heading, cell)| column(heading.to_owned(), &|line| cell(line[0]))));
    for game in rows.iter().map(|row| row.game_name()).unique() {
        let fields: &[Field] = if first.is_one_graph() { &ONE_GRAPH } else { &WHOLE_ORDER };
        for (index, &(heading, cell)) in fields.iter().enumerate() {
            let heading = if index == 0 { format!("{game} {heading}").trim().to_owned() } else { heading.to_owned() };
            let of_game = |line: &[&Row]| line.iter().find(|row| row.game_name() == game).map(|row| cell(row));
            columns.push(column(heading, &|line| of_game(line).unwrap_or_default()));
        }
    }
    let verdict = |line: &[&Row]| line.iter().map(|row| row.verdict).max().unwrap_or_default().to_string();
    columns.push(column("verdict".to_owned(), &verdict));
    align(columns)
}

/// Each note once, with the sizes that it is about, and then what is proved. Of a gap, the shortest line will do.
fn remarks(rows: &[&Row]) -> Vec<String> {
    let first_gap = rows.iter().find(|row| row.verdict == Verdict::Gap).map(|row| row.place());
    let is_noted = |row: &&Row| !row.note.is_empty() && (row.verdict != Verdict::Gap || Some(row.place()) == first_gap);
    let noted = rows.iter().copied().filter(is_noted).collect_vec();
    let remark = |note: &String| {
        let about = noted.iter().filter(|row| &row.note == note).collect_vec();
        let size = |row: &Row| match (row.r, row.m) {
            (Some(r), Some(m)) => format!("{r}×{m}"),
            (_, Some(m)) => m.to_string(),
            _ if row.graph6.is_empty() => row.order.to_string(),
            _ => format!("{} ({})", row.order, row.graph6),
        };
        let sizes = about.iter().map(|row| size(row)).unique().join(", ");
        let letter = if about[0].r.is_some() { "" } else { about[0].m.map_or("n = ", |_| "m = ") };
        let games = about.iter().map(|row| row.game_name()).filter(|game| !game.is_empty()).unique().join(", ");
        format!("{letter}{sizes}{}{games}: {note}", if games.is_empty() { "" } else { " in " })
    };
    let proofs = rows.iter().flat_map(|row| row.proof.split_terminator("; ")).unique();
    chain!(noted.iter().map(|row| &row.note).unique().map(remark), proofs.map(|proof| format!("proved: {proof}")))
        .collect()
}

/// Lines up columns, each a heading and its cells. Numbers go to the right, and empty columns are left out.
fn align(mut columns: Vec<(String, Vec<String>)>) -> String {
    columns.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    let is_number = |cell: &String| cell.is_empty() || cell.starts_with(|first| "0123456789≥≤<>".contains(first));
    let kind = |(heading, cells): &(String, Vec<_>)| {
        if cells.iter().all(is_number) { Column::literal(heading) } else { Column::text(heading) }
    };
    let kinds = columns.iter().map(kind).collect_vec();
    let mut rows = Rows::new(Format::Table, &kinds);
    for line in 0..columns.first().map_or(0, |(_, cells)| cells.len()) {
        columns.iter().fold(&mut rows, |rows, (_, cells)| rows.text(&cells[line])).end();
    }
    aligned(&kinds, &rows)
}

fn number(number: Option<usize>) -> String {
    number.map_or_else(String::new, |number| number.to_string())
}

/// With a comma between thousands.
pub(super) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
