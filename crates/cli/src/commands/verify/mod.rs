//! `verify`: checks the paper's claims and plays its strategies.

mod listing;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};
use itertools::Itertools;
use matcher_output::{Format, Output};
use matcher_report::{Input, Report};
use matcher_sweep::{Options, Shards};
use matcher_verifier::{
    CLAIMS, Claim, Origin, Request, STRATEGIES, Sizes, Summary, Totals, Verdict, Verification, budget_for, every_claim,
    summarize,
};

use crate::exit::say;
use crate::graphs::ReadArgs;
use crate::options::SweepArgs;
use crate::{Exit, report, sweep};

/// What stored sweeps call this command.
pub const NAME: &str = Verification::COMMAND;

/// Check the claims of The Generalized Matcher Game, by Bachstein, Goddard and Lehmacher.
///
/// With no flags, every claim is checked at sizes that take seconds. The exit code is 0 if nothing is refuted, 1 if
/// something is, 2 for bad usage or input, and 3 if time ran out.
#[derive(clap::Parser, Debug)]
#[command(name = "verify", version, mut_group("ReadArgs", |group| group.requires("input")))]
pub struct Args {
    /// Only the claims about these families, such as grid2 or tree
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    family: Vec<String>,
    /// Only these claims
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    claim: Vec<String>,
    #[command(flatten)]
    range: RangeArgs,
    /// Play the paper's strategies against every move of the opponent, in place of checking its claims
    #[arg(long)]
    strategies: bool,
    /// Also build and check the proofs for every size that bear on the claims
    #[arg(long, conflicts_with_all = ["strategies", "input"])]
    prove: bool,
    /// Check the claims that apply to your own graphs, in any format that matcher reads; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "RangeArgs")]
    input: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
    /// List the claims, or with --strategies the strategies, and check nothing
    #[arg(long, conflicts_with_all = ["RangeArgs", "prove", "input", "shard", "resume"])]
    list: bool,
    /// Summarise the CSV files of earlier runs, and check nothing
    #[arg(long, value_name = "FILE", num_args = 1.., alias = "summarise")]
    #[arg(conflicts_with_all = ["RangeArgs", "family", "claim", "strategies", "prove", "input", "list", "shard", "resume"])]
    summarize: Vec<PathBuf>,
    /// Also write the results as one HTML page, with plots and games to step through; - prints it in place of the rows
    #[arg(long, value_name = "FILE.html", conflicts_with_all = ["list", "shard"], help_heading = "Output")]
    report: Option<PathBuf>,
    #[command(flatten)]
    sweep: SweepArgs,
}

#[derive(clap::Args, Debug)]
struct RangeArgs {
    /// The largest m, in the families sized by m
    #[arg(long, value_name = "M")]
    max_m: Option<usize>,
    /// The smallest m
    #[arg(long, value_name = "M")]
    min_m: Option<usize>,
    /// The most vertices, in the families sized by order and in grid
    #[arg(long, value_name = "N")]
    max_n: Option<usize>,
    /// The fewest vertices
    #[arg(long, value_name = "N")]
    min_n: Option<usize>,
}

/// Runs `verify` on the paper's claims or strategies.
pub fn run(args: Args) -> Result<Exit> {
    let table = if args.strategies { STRATEGIES } else { CLAIMS };
    run_on(table, args)
}

/// Runs `verify` on any table of claims.
pub fn run_on(table: &'static [Claim], args: Args) -> Result<Exit> {
    let options = args.sweep.options(&[&args.input[..], &args.summarize].concat())?;
    ensure!(options.format() != Format::Graph6, "verify writes rows, not graph6");
    let RangeArgs { max_m, min_m, max_n, min_n } = args.range;
    let request = Request {
        claims: args.claim,
        families: args.family,
        m: Sizes { min: min_m, max: max_m },
        n: Sizes { min: min_n, max: max_n },
        input: !args.input.is_empty(),
        prove: args.prove,
    };
    if args.list {
        listing::claims(&request.claims_in(table)?, &options)?;
        return Ok(Exit::Success);
    }
    let page = args.report.map(|path| report::open(&path, &options)).transpose()?;
    // A page on standard output takes the place of the rows.
    let prints_rows = options.output.is_some() || !page.as_ref().is_some_and(Output::is_stdout);
    let (summaries, totals) = if args.summarize.is_empty() {
        let verification = Verification::new(request.plan(table)?, table.iter(), &options)?;
        let source = if request.input {
            args.read.graphs(&args.input)?.source_with(|_| Origin::INPUT)
        } else {
            verification.source()
        };
        let totals = if prints_rows {
            sweep::run(&verification, source, &options)?
        } else {
            matcher_sweep::stream(&verification, source, &options, sweep::listener(&options))?
        };
        (conclude(&verification, &totals, &options)?, totals)
    } else {
        let summaries = summarize(&args.summarize)?;
        if prints_rows {
            listing::summaries(&summaries, &options)?;
        }
        ensure_applied(&summaries)?;
        (summaries, Totals::default())
    };
    if let Some(page) = page {
        let name = |path: &PathBuf| if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
        let (files, (count, first)) = (args.input.iter().map(name).collect_vec(), totals.inputs());
        let input = request.input.then_some(Input { files: &files, count, first });
        let report = Report { summaries: &summaries, command: &options.command, input };
        let html = report.to_html(&|| budget_for(&options));
        if options.stop.load(Ordering::Relaxed) {
            return Err(matcher_sweep::Error::Interrupted.into());
        }
        page.write_whole(html)?;
    }
    Ok(exit(&summaries))
}

/// Merges the shards of one run of `verify`.
pub fn merge(shards: Shards, options: &Options) -> Result<Exit> {
    let verification = Verification::new(shards.question()?, every_claim(), options)?;
    Ok(exit(&conclude(&verification, &sweep::merge(&verification, shards, options)?, options)?))
}

fn conclude(verification: &Verification, totals: &Totals, options: &Options) -> Result<Vec<Summary>> {
    let summaries = verification.summaries(totals);
    // A table ends with the summary already.
    if options.format() != Format::Table || !options.writes_to_stdout() {
        say(verification.summary_text(&summaries).trim_end());
    }
    if !verification.is_shard() {
        ensure_applied(&summaries)?;
    }
    Ok(summaries)
}

fn ensure_applied(summaries: &[Summary]) -> Result<()> {
    let applied = summaries.iter().any(|summary| summary.verdict != Verdict::NotApplicable);
    ensure!(applied, "nothing applied: no graph here meets the hypothesis of any claim chosen");
    Ok(())
}

fn exit(summaries: &[Summary]) -> Exit {
    match summaries.iter().map(|summary| summary.verdict).max() {
        Some(Verdict::Refuted) => Exit::Refuted,
        Some(Verdict::Unfinished) => Exit::Unfinished,
        _ => Exit::Success,
    }
}
