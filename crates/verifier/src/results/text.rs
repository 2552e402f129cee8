//! The results as tables for people: one for each claim and family, with a line for each size.

use itertools::{Itertools, chain};
use matcher_core::Budget;
use matcher_output::{Column, Format, Rows, aligned};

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
    let mut text = format!("{}: {}\n", summary.claim, summary.definition.statement);
    for Table { columns, remarks, proved } in tables(summary) {
        let proved = proved.iter().map(|statement| format!("proved: {statement}"));
        let table = align(columns);
        text.extend(chain!(table.lines().map(String::from), remarks, proved).map(|line| format!("  {line}\n")));
        text.push('\n');
    }
    text
}

/// What was found about one claim in one family, with a line for each size.
pub struct Table {
    /// Each a heading and its cells. None is empty throughout.
    pub columns: Vec<(String, Vec<String>)>,
    /// The reasons for whatever did not simply hold.
    pub remarks: Vec<String>,
    proved: Vec<String>,
}

/// A claim's table for each of its families.
pub fn tables(summary: &Summary) -> Vec<Table> {
    let table = |family: &String| {
        let rows = summary.rows.iter().filter(|row| &row.family == family).collect_vec();
        let shown = rows.iter().copied().filter(|row| row.value.is_some() || row.verdict != Verdict::NotApplicable);
        let proved = rows.iter().flat_map(|row| row.proof.split_terminator("; ")).unique().map(String::from).collect();
        Table { columns: columns(summary, shown.collect()), remarks: remarks(&rows), proved }
    };
    summary.rows.iter().map(|row| &row.family).unique().map(table).collect()
}

/// A line for each claim, and what the verdicts amount to.
pub fn summary(summaries: &[Summary]) -> String {
    let column =
        |heading: &str, cell: fn(&Summary) -> String| (heading.to_owned(), summaries.iter().map(cell).collect());
    let table = align(filled(vec![
        column("claim", |summary| summary.claim.to_owned()),
        column("range checked", |summary| summary.range.clone()),
        column("graphs", |summary| grouped(summary.graphs)),
        column("verdict", |summary| summary.verdicts().iter().join(", ")),
        column("note", |summary| summary.note.clone()),
    ]));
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
    ("sharpest", |row| brief(&row.sharpest)),
];

fn columns<'a>(summary: &Summary, mut rows: Vec<&'a Row>) -> Vec<(String, Vec<String>)> {
    // Rows may come from several files.
    rows.sort_by_key(|row| (row.r, row.m, row.order));
    let lines = rows.chunk_by(|a, b| a.place() == b.place()).collect_vec();
    let Some(first) = rows.first() else { return Vec::new() };
    let printed = |row: &Row| {
        let check = summary.check_of(row).filter(|_| row.verdict == Verdict::Erratum && row.is_one_graph())?;
        summary.with_case(row, &Budget::default(), |case| check.expected_in_print(Some(case)))
    };
    let column =
        |heading: String, cell: &dyn Fn(&[&'a Row]) -> String| (heading, lines.iter().map(|line| cell(line)).collect());
    let mut columns = vec![column("family".to_owned(), &|_| first.family.clone())];
    columns.extend(PLACE.map(|(heading, cell)| column(heading.to_owned(), &|line| cell(line[0]))));
    for game in rows.iter().map(|row| row.game_name()).unique() {
        let fields: &[Field] = if first.is_one_graph() { &ONE_GRAPH } else { &WHOLE_ORDER };
        let of_game = |line: &[&'a Row]| line.iter().copied().find(|row| row.game_name() == game);
        for (index, &(heading, cell)) in fields.iter().enumerate() {
            let heading = if index == 0 { format!("{game} {heading}").trim().to_owned() } else { heading.to_owned() };
            columns.push(column(heading, &|line| of_game(line).map(cell).unwrap_or_default()));
        }
        columns.push(column("printed".to_owned(), &|line| of_game(line).and_then(printed).unwrap_or_default()));
    }
    let verdict = |line: &[&Row]| line.iter().map(|row| row.verdict).max().unwrap_or_default().to_string();
    columns.push(column("verdict".to_owned(), &verdict));
    filled(columns)
}

fn filled(mut columns: Vec<(String, Vec<String>)>) -> Vec<(String, Vec<String>)> {
    columns.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    columns
}

/// Each note once, with the sizes that it is about. Of a gap, the shortest line will do.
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
            _ => format!("{} ({})", row.order, brief(&row.graph6)),
        };
        let sizes = about.iter().map(|row| size(row)).unique().join(", ");
        let letter = if about[0].r.is_some() { "" } else { about[0].m.map_or("n = ", |_| "m = ") };
        let games = about.iter().map(|row| row.game_name()).filter(|game| !game.is_empty()).unique().join(", ");
        format!("{letter}{sizes}{}{games}: {note}", if games.is_empty() { "" } else { " in " })
    };
    noted.iter().map(|row| &row.note).unique().map(remark).collect()
}

/// Lines up columns, each a heading and its cells. Numbers go to the right.
fn align(columns: Vec<(String, Vec<String>)>) -> String {
    if columns.is_empty() {
        return String::new();
    }
    let kind = |(heading, cells): &(String, Vec<_>)| {
        if are_numbers(cells) { Column::literal(heading) } else { Column::text(heading) }
    };
    let kinds = columns.iter().map(kind).collect_vec();
    let mut rows = Rows::new(Format::Table, &kinds);
    for line in 0..columns[0].1.len() {
        columns.iter().fold(&mut rows, |rows, (_, cells)| rows.text(&cells[line])).end();
    }
    aligned(&kinds, &rows)
}

/// Whether a column's cells are numbers or bounds, which are set to the right.
pub fn are_numbers(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.is_empty() || cell.starts_with(|first| "0123456789≥≤<>".contains(first)))
}

fn number(number: Option<usize>) -> String {
    number.map_or_else(String::new, |number| number.to_string())
}

/// A graph6 string, or just its beginning if it would fill lines on end. The rows have it whole.
pub fn brief(graph6: &str) -> String {
    const LONGEST: usize = 400;
    if graph6.len() <= LONGEST { graph6.to_owned() } else { graph6.chars().take(20).chain(['…']).collect() }
}

/// With a comma between thousands.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
