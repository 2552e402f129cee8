//! A claim's rows as plots.

use itertools::Itertools;
use matcher_core::{Budget, Named};
use matcher_figures::{Plot, Series};
use matcher_verifier::{Row, Summary, Term, Test, Verdict};

type Points = Vec<(f64, f64)>;

/// A plot for each of the claim's families that has something to show at two sizes or more.
pub(crate) fn of(summary: &Summary) -> Vec<Plot> {
    let checked =
        summary.rows.iter().filter(|row| row.verdict != Verdict::NotApplicable && row.is_finished()).collect_vec();
    let plot = |family: &String| {
        let rows = checked.iter().copied().filter(|row| &row.family == family).collect_vec();
        let of_game = |game| rows.iter().copied().filter(|row| name(row) == game).collect_vec();
        let by_game = rows.iter().map(|row| name(row)).unique().map(of_game).collect_vec();
        let plot = if rows[0].m.is_some() { values(summary, &by_game) } else { counts(&by_game) };
        (!plot.series.is_empty() && !rows.iter().map(|row| row.order).all_equal()).then_some(plot)
    };
    checked.iter().map(|row| &row.family).unique().filter_map(plot).collect()
}

/// A line that a claim draws for one game.
struct Line {
    /// Whose it is: `claimed` or `printed`.
    source: &'static str,
    game: String,
    relation: &'static str,
    formula: String,
    points: Points,
}

/// Value against size, with a line for each formula.
fn values(summary: &Summary, by_game: &[Vec<&Row>]) -> Plot {
    let Row { family, r, .. } = by_game[0][0];
    let size = |row: &Row| if r.is_some() { row.order } else { row.m.unwrap_or(row.order) };
    // A strategy's rows hold the length of its game, which need not be the value.
    let measure = if summary.definition.is_strategy() { "the strategy's game" } else { "value" };
    let mut plot =
        Plot::new(format!("{family}: {measure} against size"), if r.is_some() { "order n" } else { "m" }, "rounds");
    let mut lines = Vec::new();
    let by_game = by_game.iter().filter(|rows| rows.iter().any(|row| row.value.is_some())).collect_vec();
    for (index, rows) in by_game.iter().enumerate() {
        plot.series.push(Series::marks(name(rows[0]), points(rows, |row| Some((size(row), row.value? as u64)))));
        let Some((check, game)) = summary.check_of(rows[0]).and_then(|check| Some((check, check.game()?))) else {
            continue;
        };
        if let [Test::Slope(rounds, columns)] = *check.tests() {
            let ends = [0, rows.iter().map(|row| size(row)).max().unwrap_or(0)]
                .map(|m| (m as f64, (rounds * m) as f64 / columns as f64));
            plot.series.push(
                Series::line(format!("{rounds}m/{columns}: ε = {}/{columns}", columns - rounds), ends)
                    .coloured_as(index),
            );
        }
        for (source, test) in [("claimed", check.tests().first()), ("printed", check.printed())] {
            for (relation, term) in test.map_or_else(Vec::new, |test| formulas(test, game)) {
                let at = |row: &Row| summary.with_case(row, &Budget::default(), |case| term.on(case).ok());
                let points = points(rows, |row| Some((size(row), at(row)? as u64)));
                lines.push(Line { source, game: name(rows[0]), relation, formula: term.to_string(), points });
            }
        }
    }
    while let Some(first) = lines.first().map(|line| (line.source, line.points.clone())) {
        let alike = lines.extract_if(.., |line| (line.source, &line.points) == (first.0, &first.1)).collect_vec();
        let is_shared =
            alike.len() == by_game.len() && alike.iter().map(|line| (line.relation, &line.formula)).all_equal();
        let words = match &alike[0] {
            Line { relation: "=", formula, .. } if is_shared => formula.clone(),
            Line { relation, formula, .. } if is_shared => format!("{relation} {formula}"),
            _ => alike.iter().map(|line| format!("{} {} {}", line.game, line.relation, line.formula)).join(", "),
        };
        plot.series.push(Series::line(format!("{}: {words}", first.0), first.1));
    }
    plot
}

/// The numbers that a test compares the value with.
fn formulas(test: &Test, game: Named) -> Vec<(&'static str, Term)> {
    const ALL: Term = Term::Of("n/3, which is perfect", |case| Ok(case.graph.order() / 3));
    match *test {
        Test::Is(term) => vec![("=", term)],
        Test::Either(one, other) => vec![("=", one), ("=", other)],
        Test::AtLeast(term) => vec![("≥", term)],
        Test::AtMost(term) => vec![("≤", term)],
        Test::Perfect => vec![("=", ALL)],
        Test::PerfectIff(_) => vec![("≤", ALL)],
        Test::Play(strategy) => formulas(&strategy.aim(game), game),
        _ => Vec::new(),
    }
}

/// How many graphs of each order are perfect or attain the bound, beside how many were checked.
fn counts(by_game: &[Vec<&Row>]) -> Plot {
    let mut plot = Plot::new(format!("{}: graphs of each order", by_game[0][0].family), "order n", "graphs");
    plot.logarithmic = true;
    type Count = fn(&Row) -> Option<u64>;
    let kinds: [(&str, Count); 3] =
        [("perfect", |row| row.perfect), ("in the class", |row| row.members), ("attain the bound", |row| row.attained)];
    for (rows, (kind, count)) in by_game.iter().cartesian_product(kinds) {
        let marks = points(rows, |row| Some((row.order, count(row).filter(|&count| count > 0)?)));
        if !marks.is_empty() {
            plot.series.push(Series::marks(format!("{}: {kind}", name(rows[0])), marks));
        }
    }
    if !plot.series.is_empty() {
        plot.series.push(Series::line("checked", points(&by_game[0], |row| Some((row.order, row.graphs)))));
    }
    plot
}

fn points(rows: &[&Row], point: impl Fn(&Row) -> Option<(usize, u64)>) -> Points {
    rows.iter().filter_map(|row| point(row)).sorted().dedup().map(|(x, y)| (x as f64, y as f64)).collect()
}

fn name(row: &Row) -> String {
    if row.game.is_empty() { "packing".to_owned() } else { row.game_name() }
}
