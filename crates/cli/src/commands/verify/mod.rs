//! `verify`: checks the paper's claims and plays its strategies.

mod listing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use matcher_sweep::{Format, Options, Shards};
use matcher_verifier::{CLAIMS, Claim, Origin, Request, STRATEGIES, Sizes, Summary, Verdict, Verification};

use crate::exit::say;
use crate::options::SweepArgs;
use crate::{Exit, graphs, report};

/// What stored sweeps call this command.
pub const NAME: &str = Verification::COMMAND;

/// Check the claims of The Generalized Matcher Game, by Bachstein, Goddard and Lehmacher.
///
/// With no flags, every claim is checked at sizes that take seconds. The exit code is 0 if nothing is refuted, 1 if
/// something is, 2 for bad usage or input, and 3 if time ran out.
#[derive(clap::Parser, Debug)]
#[command(name = "verify", version)]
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
    /// Also build and check the proofs for every m that bear on the claims
    #[arg(long, conflicts_with_all = ["strategies", "input"])]
    prove: bool,
    /// Check the claims that apply to your own graphs, in graph6 or sparse6; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "RangeArgs")]
    input: Vec<PathBuf>,
    /// List the claims, or with --strategies the strategies, and check nothing
    #[arg(long, conflicts_with_all = ["RangeArgs", "prove", "input", "shard", "resume"])]
    list: bool,
    /// Summarise the CSV files of earlier runs, and check nothing
    #[arg(long, value_name = "FILE", num_args = 1.., alias = "summarise")]
    #[arg(conflicts_with_all = ["RangeArgs", "family", "claim", "strategies", "prove", "input", "list", "shard", "resume"])]
    summarize: Vec<PathBuf>,
    /// Also write the results as one HTML page, with plots and games to step through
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
    ensure!(options.format() != Format::Graph6, "verify writes table, csv or json, not graph6");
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
    let page = args.report.map(|path| report::create(&path, &options)).transpose()?;
    let budget = || args.sweep.budget.budget().with_stop_flag(options.stop.clone());
    let summaries = if args.summarize.is_empty() {
        let verification =
            Verification::new(request.plan(table)?, table.iter(), Some(&budget))?.for_shard(options.shard);
        let source = if request.input { graphs::read(&args.input, None, Origin::INPUT) } else { verification.source() };
        let summaries = verification.summaries(&matcher_sweep::run(&verification, source, &options)?);
        conclude(&verification, summaries, &options)?
    } else {
        listing::summaries(&args.summarize, &options)?
    };
    page.map(|page| report::write(page, &summaries, budget)).transpose()?;
    Ok(exit(&summaries))
}

/// Merges the shards of one run of `verify`.
pub fn merge(shards: Shards, options: &Options) -> Result<Exit> {
    let verification = Verification::new(shards.question()?, CLAIMS.iter().chain(STRATEGIES), None)?;
    let summaries = verification.summaries(&shards.merge(&verification, options)?);
    Ok(exit(&conclude(&verification, summaries, options)?))
}

fn conclude(verification: &Verification, summaries: Vec<Summary>, options: &Options) -> Result<Vec<Summary>> {
    // A table ends with the summary already.
    if options.format() != Format::Table || options.output.as_ref().is_some_and(|path| path != "-") {
        say(verification.summary_text(&summaries).trim_end());
    }
    let applied = summaries.iter().any(|summary| summary.verdict != Verdict::NotApplicable);
    ensure!(
        applied || verification.is_shard(),
        "nothing applied: no graph here meets the hypothesis of any claim chosen"
    );
    Ok(summaries)
}

fn exit(summaries: &[Summary]) -> Exit {
    match summaries.iter().map(|summary| summary.verdict).max() {
        Some(Verdict::Refuted) => Exit::Refuted,
        Some(Verdict::Unfinished) => Exit::Unfinished,
        _ => Exit::Success,
    }
}
