//! `matcher draw`.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use matcher_core::Game;
use matcher_figures::{Drawing, to_svg, to_tikz};

use crate::Exit;
use crate::drawing::best_line;
use crate::exit::say;
use crate::games::GameArgs;
use crate::graphs::{GraphArgs, Input};
use crate::options::{BudgetArgs, OutputArgs};

/// More graphs than this make a sheet that nobody can read.
const MOST_GRAPHS: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    /// Draw a best line of play; naming a game or an initiator implies this
    #[arg(long, help_heading = "Games")]
    line: bool,
    #[command(flatten)]
    output: OutputArgs,
    /// The kind of picture [default: tikz for a .tex or .tikz file, else svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Leave the vertices blank
    #[arg(long)]
    no_labels: bool,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Tikz,
}

pub fn run(args: Args) -> Result<Exit> {
    let format = args.format()?;
    let games = if args.line || args.games.is_given() { args.games.games()? } else { Vec::new() };
    let inputs = args.graphs.first(MOST_GRAPHS + 1)?;
    ensure!(!inputs.is_empty(), "there is no graph to draw");
    ensure!(inputs.len() <= MOST_GRAPHS, "one picture holds at most {MOST_GRAPHS} graphs, and here are more");
    let mut output = args.output.create(&args.graphs.files)?;

    let mut drawings = Vec::new();
    for input in &inputs {
        let mut plain = Drawing::new(input.graph.clone());
        plain.labels = if args.no_labels { Vec::new() } else { input.names.clone().unwrap_or(plain.labels) };
        plain.caption = if inputs.len() > 1 { name(input, &inputs) } else { String::new() };
        drawings.extend(games.iter().map(|game| played(plain.clone(), game, &args.budget)));
        drawings.extend(games.is_empty().then_some(plain));
    }
    let picture = match format {
        Format::Svg => to_svg(&drawings),
        Format::Tikz => to_tikz(&drawings),
    };
    output.write_all(picture.as_bytes())?;
    output.flush()?;

    let unfinished = drawings.iter().filter(|drawing| !games.is_empty() && drawing.line.is_none()).count();
    if unfinished == 0 {
        return Ok(Exit::Success);
    }
    say(format_args!("out of time: {unfinished} of {} drawings show no line of play", drawings.len()));
    Ok(Exit::Unfinished)
}

impl Args {
    fn format(&self) -> Result<Format> {
        let extension = self.output.output.as_ref().and_then(|path| path.extension()?.to_str());
        Ok(match (self.format, extension.map(str::to_ascii_lowercase).as_deref()) {
            (Some(format), _) => format,
            (None, Some("tex" | "tikz")) => Format::Tikz,
            (None, Some(other @ ("png" | "pdf" | "jpg" | "jpeg" | "eps"))) => {
                bail!("draw writes SVG or TikZ, not .{other}; name the file .svg or .tex, and convert that")
            }
            (None, _) => Format::Svg,
        })
    }
}

/// What tells `input` from the others on a sheet: its family and size, or its graph6 if that is short, or its order.
fn name(input: &Input, all: &[Input]) -> String {
    match &input.name {
        Some(name) if all.iter().filter(|other| other.name == input.name).count() == 1 => name.to_string(),
        _ if input.graph.order() <= 20 => input.graph.to_graph6(),
        _ => format!("order {}", input.graph.order()),
    }
}

fn played(mut drawing: Drawing, game: &Game, budget: &BudgetArgs) -> Drawing {
    drawing.line = best_line(&drawing.graph, game, &budget.budget());
    let value = drawing.line.as_ref().map_or("unfinished".to_owned(), |line| format!("= {}", line.len()));
    drawing.caption = [drawing.caption, format!("{game} {value}")].iter().filter(|part| !part.is_empty()).join(": ");
    drawing
}
