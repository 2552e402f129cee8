//! Plots the tables on the paper's open questions: `plots FOLDER` reads `results/` and writes `results/plots/`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use matcher_checker::Statement;
use matcher_figures::{Plot, Series};

type Row = HashMap<String, String>;

fn main() -> Result<()> {
    let results = PathBuf::from(std::env::args_os().nth(1).context("name the results folder")?);
    fs::create_dir_all(results.join("plots"))?;
    let save = |name: &str, plot: Plot| fs::write(results.join(format!("plots/{name}.svg")), plot.to_string());
    let table = |name: &str| -> Result<Vec<Row>> {
        let path = results.join(format!("{name}.csv"));
        csv::Reader::from_path(&path)
            .and_then(|mut file| file.deserialize().collect())
            .context(path.display().to_string())
    };
    save("stripe-against-packing", stripe_against_packing(&table("stripe-against-packing")?)?)?;
    save("perfect-mops", perfect_mops(&table("perfect-mops")?)?)?;
    save("grid3-bounds", grid3_bounds(&table("grid3")?, &results.join("proofs"))?)?;
    Ok(save("grid-share", grid_share(&table("grid")?)?)?)
}

fn stripe_against_packing(rows: &[Row]) -> Result<Plot> {
    let mut plot = Plot::new("The least stripe/max found for each μ", "packing number μ", "stripe/max");
    for source in ["exhaustive", "hunt", "construction"] {
        let found = rows.iter().filter(|row| row["source"] == source);
        plot.series.push(Series::marks(source, points(found, "packing", "stripe_max")?));
    }
    let end = points(rows, "packing", "stripe_max")?.into_iter().fold(0.0, |end, (packing, _)| packing.max(end));
    for (name, above, below) in [("μ/2", 1.0, 2.0), ("3μ/7", 3.0, 7.0), ("2μ/5", 2.0, 5.0), ("μ/3", 1.0, 3.0)] {
        plot.series.push(Series::line(name, [(0.0, 0.0), (end, end * above / below)]));
    }
    Ok(plot)
}

fn perfect_mops(rows: &[Row]) -> Result<Plot> {
    let mut plot = Plot::new("Perfect MOPs in each game", "order n", "share of all MOPs");
    let all = points(rows, "order", "mops")?;
    for game in ["star_min", "stripe_min", "star_max", "stripe_max"] {
        let shares =
            points(rows, "order", game)?.into_iter().zip(&all).map(|((n, perfect), (_, all))| (n, perfect / all));
        plot.series.push(Series::marks(game.replace('_', "/"), shares));
    }
    Ok(plot)
}

/// Each bound is read from its proof, once the checker has accepted that.
fn grid3_bounds(rows: &[Row], proofs: &Path) -> Result<Plot> {
    let mut plot = Plot::new("Minimizer initiating on the 3×m grid", "m", "rounds");
    let files: Vec<_> =
        fs::read_dir(proofs).context(proofs.display().to_string())?.map_ok(|file| file.path()).try_collect()?;
    for (index, game) in ["star", "stripe"].into_iter().enumerate() {
        let values = points(rows.iter().filter(|row| row["game"] == game && row["initiator"] == "min"), "m", "value")?;
        let end = values.iter().fold(0.0, |end, &(m, _)| m.max(end));
        plot.series.push(Series::marks(format!("{game}/min, exact"), values));
        let prefix = format!("grid3-{game}-min-");
        for file in files
            .iter()
            .filter(|file| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix)))
            .sorted()
        {
            let Statement::Strip(bound) = matcher_checker::check(&fs::read(file)?)? else { continue };
            let at = |m: f64| {
                (m, (f64::from(bound.per_column) * m + f64::from(bound.constant)) / f64::from(bound.denominator))
            };
            let name = format!("proved: {}", bound.to_string().trim_start_matches("3×m "));
            plot.series.push(Series::line(name, [at(bound.from as f64), at(end)]).coloured_as(index));
        }
    }
    Ok(plot)
}

fn grid_share(rows: &[Row]) -> Result<Plot> {
    let mut plot = Plot::new("The star game on r×m grids", "order n = rm", "share of the vertices used");
    let is_even = |row: &Row| ["r", "m"].iter().all(|&side| row[side].ends_with(['0', '2', '4', '6', '8']));
    for (index, initiator) in ["max", "min"].into_iter().enumerate() {
        for (even, sides) in [(true, "both sides even"), (false, "a side odd")] {
            let grids = rows.iter().filter(|row| row["initiator"] == initiator && is_even(row) == even);
            let shares =
                points(grids, "order", "value")?.into_iter().map(|(order, value)| (order, 3.0 * value / order));
            plot.series.push(Series::marks(format!("star/{initiator}, {sides}"), shares).coloured_as(index));
        }
    }
    let orders = points(rows, "order", "value")?.into_iter().map(|(order, _)| order).minmax().into_option();
    let (first, last) = orders.context("there are no grids")?;
    plot.series.push(Series::line("3/4", [(first, 0.75), (last, 0.75)]));
    Ok(plot)
}

/// The numbers in two columns.
fn points<'a>(rows: impl IntoIterator<Item = &'a Row>, x: &str, y: &str) -> Result<Vec<(f64, f64)>> {
    let number = |row: &Row, column: &str| {
        row.get(column)
            .and_then(|cell| cell.parse().ok())
            .with_context(|| format!("no number under {column} in {row:?}"))
    };
    rows.into_iter().map(|row| Ok((number(row, x)?, number(row, y)?))).collect()
}
