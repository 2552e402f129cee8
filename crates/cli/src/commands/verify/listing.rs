//! What `--list` and `--summarize` print.

use std::io;

use matcher_output::{Column, Format, Output};
use matcher_sweep::Options;
use matcher_verifier::{Claim, Summary, text};

pub fn claims(claims: &[&Claim], options: &Options) -> io::Result<()> {
    let columns = ["claim", "families", "conditions", "statement"].map(Column::text);
    let mut printer = options.printer(columns.into())?;
    let mut rows = printer.rows();
    for claim in claims {
        let conditions = Some(claim.conditions()).filter(|conditions| !conditions.is_empty());
        rows.text(claim.id).text(&claim.families().join(", ")).text(conditions.as_deref().unwrap_or("none"));
        rows.text(claim.statement).end();
    }
    printer.print(&rows)?;
    printer.finish()
}

pub fn summaries(summaries: &[Summary], options: &Options) -> io::Result<()> {
    if options.format() == Format::Table {
        return Output::open(options.output.as_deref(), options.force, &options.inputs)?
            .write_whole(text::summary(summaries));
    }
    let [claim, range, verdict, note] = ["claim", "range", "verdict", "note"].map(Column::text);
    let columns = vec![claim, range, Column::literal("graphs"), verdict, note];
    let mut printer = options.printer(columns)?;
    let mut rows = printer.rows();
    for Summary { claim, range, graphs, verdict, note, .. } in summaries {
        rows.text(claim).text(range).number(*graphs).text(&verdict.to_string()).text(note).end();
    }
    printer.print(&rows)?;
    printer.finish()
}
