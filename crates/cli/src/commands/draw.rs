//! `matcher draw`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Error, Result, bail};
use itertools::Itertools;
use matcher_formats::{read_positions, read_rounds};
use matcher_workbench::draw::{MOST_GRAPHS, Sheet};

use crate::Exit;
use crate::exit::{catch_signals, say};
use crate::games::GameArgs;
use crate::graphs::GraphArgs;
use crate::options::{BudgetArgs, OutputArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    /// Draw a best line of play; naming a game or an initiator implies this, except with --moves
    #[arg(long, help_heading = "Games")]
    line: bool,
    /// Draw these rounds, each an opening and its copy, as in '5: 0 5 6; 2: 1 2 3'
    #[arg(long, value_name = "ROUNDS", help_heading = "Games")]
    moves: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    /// The kind of picture [default: tikz for a .tex or .tikz file, else svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Leave the vertices blank
    #[arg(long)]
    no_labels: bool,
    /// Leave out the key under a game
    #[arg(long)]
    no_legend: bool,
    /// Place the vertices as this file says, with a line NAME,X,Y for each
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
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
    let output = args.output.open(&args.graphs.files.iter().chain(&args.positions).cloned().collect_vec())?;
    let best_play = args.line || (args.games.is_given() && args.moves.is_none());
    let games = if best_play || args.games.is_given() { args.games.games()? } else { Vec::new() };
    let mut sheet =
        Sheet { games, best_play, no_labels: args.no_labels, no_legend: args.no_legend, ..Sheet::default() };
    let inputs = if args.moves.is_none() && args.positions.is_none() {
        args.graphs.graphs()?.inputs().take(MOST_GRAPHS + 1).try_collect()?
    } else {
        let input = args.graphs.one()?;
        let names = input.whole().0.vertex_names();
        sheet.moves =
            read_rounds(args.moves.as_deref().unwrap_or(""), &names).map_err(Error::msg).context("--moves")?;
        if let Some(path) = &args.positions {
            let read = || anyhow::Ok(read_positions(&fs::read_to_string(path)?, &names)?);
            sheet.positions = Some(read().with_context(|| path.display().to_string())?);
        }
        vec![input]
    };
    let picture = sheet.draw(&inputs, &|| args.budget.budget())?;
    let text = match format {
        Format::Svg => picture.to_svg(),
        Format::Tikz => picture.to_tikz(),
    };
    // Until now Ctrl-C has had nothing to leave behind. From now on it waits for the file to be whole.
    if !output.is_stdout() {
        catch_signals()?;
    }
    output.write_whole(text.as_bytes())?;
    if picture.unfinished == 0 {
        return Ok(Exit::Success);
    }
    say(format_args!(
        "out of time: {} of {} drawings show no line of play",
        picture.unfinished,
        picture.drawings.len()
    ));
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
