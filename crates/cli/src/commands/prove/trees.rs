//! `matcher prove` with a conjecture about all trees.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use matcher_output::Output;
use matcher_prover::ProveError;
use matcher_workbench::conjecture::{self, Decision, Side, best_bound, decide};

use super::{Args, announce};
use crate::Exit;
use crate::exit::say;

#[derive(clap::Args)]
#[command(next_help_heading = "All trees")]
#[group(id = "conjecture", multiple = false, conflicts_with_all = ["directory", "cell"])]
pub struct ConjectureArgs {
    /// Prove or refute a linear inequality or equation in the games' values, packing, order and leaves
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    that: Option<String>,
    /// Prove the best upper bound on a linear expression, as a slope times the order plus a constant
    #[arg(long, alias = "maximize", value_name = "EXPRESSION", allow_hyphen_values = true)]
    maximise: Option<String>,
    /// Prove the best lower bound of that kind
    #[arg(long, alias = "minimize", value_name = "EXPRESSION", allow_hyphen_values = true)]
    minimise: Option<String>,
}

impl ConjectureArgs {
    /// The expression, if one was given.
    pub fn text(&self) -> Option<&str> {
        self.that.as_deref().or(self.maximise.as_deref()).or(self.minimise.as_deref())
    }
}

/// Decides or bounds `text`. `families` are all that the command names.
pub fn run(args: &Args, text: &str, families: &[String]) -> Result<Exit> {
    let is_tree = matches!(families, [name] if name.eq_ignore_ascii_case("tree"));
    ensure!(is_tree, "--that, --maximise and --minimise need --family tree, and no other family");
    ensure!(!args.games.is_given(), "name the games in the expression, as in star_max, and leave out their flags");
    let file = args.output.as_ref().map(|path| Output::create(path, args.force, &[])).transpose()?;
    let outcome = match (&args.conjecture.that, &args.conjecture.maximise) {
        (Some(_), _) => decide(text, &args.budget.budget()).map(|decision| report(decision, file)),
        (_, Some(_)) => best_bound(text, Side::AtMost, &args.budget.budget()).map(|bound| describe(&bound, file)),
        _ => best_bound(text, Side::AtLeast, &args.budget.budget()).map(|bound| describe(&bound, file)),
    };
    match outcome {
        Err(conjecture::Error::Prove(reason @ (ProveError::Unfinished | ProveError::NotFound(_)))) => {
            say(format_args!("no proof: {reason}"));
            Ok(Exit::Unfinished)
        }
        outcome => outcome?,
    }
}

fn report(decision: Decision, file: Option<Output>) -> Result<Exit> {
    match decision {
        Decision::Proved(proof) => return announce(&proof.statement, &proof.to_json(), file).map(|()| Exit::Success),
        Decision::Refuted(tree) => {
            say(format_args!("refuted: a smallest counterexample has order {}", tree.order()));
            writeln!(io::stdout(), "{}", tree.to_graph6())?;
        }
        Decision::RefutedLate(growth) => {
            say(format_args!("refuted, though only by very large trees, such as all late ones among {growth}"));
        }
    }
    Ok(Exit::Refuted)
}

fn describe(bound: &conjecture::Bound, file: Option<Output>) -> Result<Exit> {
    let (extreme, growth) = (bound.extreme.to_graph6(), &bound.growth);
    let text = format!("{bound} for every tree of order n\nequality: {extreme}\nslope attained by: {growth}");
    announce(text, &bound.proof.to_json(), file).map(|()| Exit::Success)
}
