//! A claim's rows as plots.

use itertools::Itertools;
use matcher_figures::{Plot, Series};
use matcher_verifier::{Row, STRATEGIES, Summary, Verdict};

/// A plot for each of the claim's families that has something to show at two sizes or more.
pub fn of(summary: &Summary) -> Vec<Plot> {
    let checked = summary.rows.iter().filter(|row| row.verdict != Verdict::NotApplicable).collect_vec();
    let plot = |family: &String| {
        let rows = checked.iter().copied().filter(|row| &row.family == family).collect_vec();
        let games = rows.iter().map(|row| name(row)).unique();
        let by_game =
            games.map(|game| rows.iter().copied().filter(|row| name(row) == game).collect_vec()).collect_vec();
        let plot = if rows[0].m.is_some() { values(summary, &by_game) } else { counts(&by_game) };
        (!plot.series.is_empty() && !rows.iter().map(|row| row.order).all_equal()).then_some(plot)
    };
    checked.iter().map(|row| &row.family).unique().filter_map(plot).collect()
}

/// Value against size, with a line for each formula.
fn values(summary: &Summary, by_game: &[Vec<&Row>]) -> Plot {
    let Row { family, r, .. } = by_game[0][0];
    let size = |row: &Row| if r.is_some() { row.order } else { row.m.unwrap_or(row.order) };
    // A strategy's rows hold the length of its game, which need not be the value.
    let is_strategy = STRATEGIES.iter().any(|strategy| strategy.id == summary.claim);
    let measure = if is_strategy { "the strategy's game" } else { "value" };
    let mut plot =
        Plot::new(format!("{family}: {measure} against size"), if r.is_some() { "order n" } else { "m" }, "rounds");
    let mut formulas = Vec::new();
    for rows in by_game.iter().filter(|rows| rows.iter().any(|row| row.value.is_some())) {
        plot.series.push(Series::marks(name(rows[0]), points(rows, |row| Some((size(row), row.value? as u64)))));
        // "3 or 4" makes two lines.
        for (choice, formula) in summary.formula(rows[0]).split(" or ").enumerate() {
            let claimed =
                |row: &Row| row.expected.split(" or ").nth(choice)?.trim_start_matches(['≥', '≤', ' ']).parse().ok();
            let line = points(rows, |row| Some((size(row), claimed(row)?)));
            if !line.is_empty() && !formulas.iter().any(|(_, known)| *known == line) {
                formulas.push((format!("claimed: {formula}"), line));
            }
        }
    }
    plot.series.extend(formulas.into_iter().map(|(name, line)| Series::line(name, line)));
    plot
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

fn points(rows: &[&Row], point: impl Fn(&Row) -> Option<(usize, u64)>) -> Vec<(f64, f64)> {
    rows.iter().filter_map(|row| point(row)).sorted().dedup().map(|(x, y)| (x as f64, y as f64)).collect()
}

fn name(row: &Row) -> String {
    row.played().map_or("packing".to_owned(), |game| game.to_string())
}
