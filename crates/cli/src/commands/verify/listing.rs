//! `--list` and `--summarize`, which check nothing.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use matcher_sweep::{Column, Format, Options, Output, Printer};
use matcher_verifier::{CLAIMS, Claim, Row, STRATEGIES, Summary, text};

pub fn claims(claims: &[&Claim], options: &Options) -> io::Result<()> {
    let columns = ["claim", "families", "conditions", "statement"].map(Column::text);
    let mut printer = Printer::new(output(options)?, options.format(), columns.into());
    let mut rows = printer.rows();
    for claim in claims {
        let conditions = Some(claim.conditions()).filter(|conditions| !conditions.is_empty());
        rows.text(claim.id).text(&claim.families().join(", ")).text(conditions.as_deref().unwrap_or("none"));
        rows.text(claim.statement).end();
    }
    printer.print(&rows)?;
    printer.finish()
}

pub fn summaries(paths: &[PathBuf], options: &Options) -> Result<Vec<Summary>> {
    let files = paths.iter().map(|path| read(path).with_context(|| path.display().to_string()));
    let rows: Vec<Row> = files.flatten_ok().try_collect()?;
    let summaries = Summary::of(CLAIMS.iter().chain(STRATEGIES), rows.into_iter().unique().collect());
    let mut output = output(options)?;
    if options.format() == Format::Table {
        output.write_all(text::summary(&summaries).as_bytes())?;
        output.flush()?;
    } else {
        let [claim, range, verdict, note] = ["claim", "range", "verdict", "note"].map(Column::text);
        let mut printer =
            Printer::new(output, options.format(), vec![claim, range, Column::literal("graphs"), verdict, note]);
        let mut rows = printer.rows();
        for Summary { claim, range, graphs, verdict, note, .. } in &summaries {
            rows.text(claim).text(range).number(*graphs).text(&verdict.to_string()).text(note).end();
        }
        printer.print(&rows)?;
        printer.finish()?;
    }
    Ok(summaries)
}

fn read(path: &Path) -> Result<Vec<Row>> {
    let rows = csv::Reader::from_reader(File::open(path)?).into_deserialize().try_collect();
    let rows: Vec<Row> = rows.context("this is not a CSV file as verify writes it")?;
    ensure!(!rows.is_empty(), "it has no rows");
    for (row, line) in rows.iter().zip(2..) {
        let is_known = CLAIMS.iter().chain(STRATEGIES).any(|claim| claim.id == row.claim);
        ensure!(is_known, "line {line}: unknown claim `{}`", row.claim);
        ensure!(!row.note.starts_with(Row::SHARD), "line {line}: this counts one shard; merge the shards first");
    }
    Ok(rows)
}

fn output(options: &Options) -> io::Result<Output> {
    Output::open(options.output.as_deref(), options.force, &options.inputs)
}
