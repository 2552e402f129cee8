//! `verify --report`: the verifier's results as a page.

mod plots;

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use matcher_core::{Budget, Player};
use matcher_figures::{Claim, Drawing, Exhibit, Report};
use matcher_graph::Graph;
use matcher_sweep::{Options, Output};
use matcher_verifier::{self as verifier, COLUMNS, Summary, Verdict};

use crate::drawing::best_line;

/// The most vertices in a graph that is drawn just as an example.
const LARGEST_EXAMPLE: usize = 21;

/// Opens the page's file, so that a refusal comes before the sweep. A killed sweep leaves it empty for `--resume`.
pub fn create(path: &Path, options: &Options) -> io::Result<Output> {
    let abandoned = options.resume && path.metadata().is_ok_and(|file| file.len() == 0);
    Output::create(path, options.force || abandoned, &options.inputs)
}

/// Writes the page. Each best line in it is solved within a `budget` of its own.
pub fn write(mut file: Output, summaries: &[Summary], budget: impl Fn() -> Budget) -> io::Result<()> {
    let report = Report {
        title: "The Generalized Matcher Game, checked".to_owned(),
        introduction: format!(
            "Claims of the paper by Bachstein, Goddard and Lehmacher (arXiv:1909.06825), as checked by verify {}. \
             A game is named by its pattern and its initiator: in star/max, Maximizer picks the centre of each P3. \
             A sweep is not a proof: unless a claim is marked as proved, nothing is said of it outside its range.",
            env!("CARGO_PKG_VERSION")
        ),
        claims: summaries.iter().map(|summary| claim(summary, &budget)).collect(),
    };
    write!(file, "{report}")?;
    file.flush()
}

fn claim(summary: &Summary, budget: impl Fn() -> Budget) -> Claim {
    let mut exhibits = summary.exhibits();
    if exhibits.is_empty() {
        exhibits.extend(example(summary));
    }
    Claim {
        id: summary.claim.clone(),
        statement: summary.statement.clone(),
        range: summary.range.clone(),
        graphs: summary.graphs,
        verdict: summary.verdict.to_string(),
        note: summary.note.clone(),
        // The first column is the claim's id.
        columns: COLUMNS[1..].iter().map(|&name| name.to_owned()).collect(),
        rows: summary.rows.iter().map(|row| row.cells()[1..].to_vec()).collect(),
        plots: plots::of(summary),
        exhibits: exhibits.into_iter().map(|exhibit| drawn(exhibit, &budget())).collect(),
    }
}

/// The largest of the small graphs on which a game was checked.
fn example(summary: &Summary) -> Option<verifier::Exhibit> {
    let checked = summary.rows.iter().filter(|row| row.verdict != Verdict::NotApplicable && row.value.is_some());
    let row = checked.filter(|row| row.order <= LARGEST_EXAMPLE).rev().max_by_key(|row| row.order)?;
    let (graph, game) = (Graph::from_graph6(&row.graph6).ok()?, Some(row.played()?));
    Some(verifier::Exhibit {
        caption: "an example".to_owned(),
        family: row.family.clone(),
        r: row.r,
        m: row.m,
        graph,
        game,
    })
}

fn drawn(verifier::Exhibit { caption, family, r, m, graph, game }: verifier::Exhibit, budget: &Budget) -> Exhibit {
    let line = game.as_ref().and_then(|game| best_line(&graph, game, budget));
    let place = match m {
        Some(m) => format!("{family}:{}", r.into_iter().chain([m]).join("x")),
        None => format!("a graph of order {}", graph.order()),
    };
    let subject = match (&game, &line) {
        (Some(game), Some(line)) => format!("Best play: {game} = {} on {place}", line.len()),
        (Some(game), None) => format!("{game} is unfinished on {place}"),
        (None, _) => place,
    };
    let mut players = ["Maximizer", "Minimizer"];
    if game.is_some_and(|game| game.initiator == Player::Min) {
        players.reverse();
    }
    Exhibit { drawing: Drawing { line, caption: subject, ..Drawing::new(graph) }, remark: caption, players }
}
