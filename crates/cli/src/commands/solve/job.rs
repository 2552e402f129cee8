//! What `matcher solve` does with each graph.

use std::io;

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use matcher_core::{Game, Pattern, Solver};
use matcher_explore::{Condition, EvalError, Facts};
use matcher_graph::Graph;
use matcher_sweep::{Column, Ending, Page, Printer, Question, Slot, Sweep, Task};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Extra, RowShape};
use super::counts::Grouping;
use super::summary::Summary;
use crate::graphs::Members;

/// The question, as it is stored beside a sweep.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    #[serde(flatten)]
    pub members: Option<Members>,
    pub games: Vec<String>,
    pub with: Vec<Extra>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    pub count_by: Vec<String>,
    pub graphs_only: bool,
}

pub struct Solve {
    pub settings: Settings,
    games: Vec<Game>,
    pub condition: Option<Condition>,
    product: Product,
    /// Whether the games of a graph share nothing, so that each can be a task of its own.
    splits_games: bool,
}

enum Product {
    Rows(RowShape),
    Counts(Grouping),
    Graphs,
}

impl Solve {
    pub fn new(settings: Settings, has_bounds: bool) -> Result<Self> {
        let games: Vec<_> = settings.games.iter().map(|name| parse_game(name)).try_collect()?;
        let condition: Option<Condition> = settings.condition.as_deref().map(str::parse).transpose()?;
        let product = if settings.graphs_only {
            Product::Graphs
        } else if settings.count_by.is_empty() {
            Product::Rows(RowShape { has_bounds, extras: settings.with.clone() })
        } else {
            let keys = settings.count_by.iter().map(|name| name.parse().map_err(anyhow::Error::msg)).try_collect()?;
            Product::Counts(Grouping::new(keys, &games))
        };
        let splits_games =
            matches!(product, Product::Rows(_)) && condition.is_none() && !settings.with.contains(&Extra::Packing);
        Ok(Self { settings, games, condition, product, splits_games })
    }

    /// The games in which the graph passes `--where`: all of them, or just the first if that is enough.
    fn passing(&self, facts: &mut Facts) -> Result<Vec<usize>, EvalError> {
        let wanted = match &self.product {
            Product::Rows(_) => self.games.len(),
            Product::Counts(grouping) if grouping.is_by_game => self.games.len(),
            _ => 1,
        };
        let Some(condition) = &self.condition else { return Ok((0..wanted).collect()) };
        if !condition.depends_on_game() {
            return Ok((0..if condition.test(facts, &self.games[0])? { wanted } else { 0 }).collect());
        }
        let tests =
            self.games.iter().enumerate().map(|(index, game)| Ok(condition.test(facts, game)?.then_some(index)));
        tests.filter_map(Result::transpose).take(wanted).collect()
    }

    /// Does all the games of a graph together.
    fn work_on_graph(&self, task: &Task<()>, slot: Slot<Summary>) {
        let mut facts = Facts::new(task.graph, task.budget);
        let passing = match self.passing(&mut facts) {
            Ok(passing) => passing,
            Err(EvalError::Unfinished) => return undecided(task, slot.open(false), "--where"),
            Err(error) => return slot.fail(format!("--where on {}: {error}", task.graph6())),
        };
        let page = match &self.product {
            Product::Graphs => {
                let page = slot.open(true);
                if !passing.is_empty() {
                    page.rows.graph6(&task.graph6()).end();
                }
                page
            }
            Product::Counts(grouping) => {
                let groups = passing.iter().map(|&game| grouping.group(&mut facts, task.graph, &self.games, game));
                let Ok(groups) = groups.collect::<Result<Vec<_>, _>>() else {
                    return undecided(task, slot.open(false), "--count-by");
                };
                let page = slot.open(true);
                groups.iter().for_each(|group| page.tally.counts.add(grouping.cells(group), 1));
                page
            }
            Product::Rows(shape) => {
                let answer = |&game: &usize| Answer::find(task, &self.games[game], shape, &mut facts);
                let answers = passing.iter().map(answer).collect_vec();
                write_rows(task, shape, &answers, slot)
            }
        };
        page.tally.graphs += 1;
        page.tally.passed += u64::from(!passing.is_empty());
        page.tally.divided_by_zero += u64::from(facts.divided_by_zero());
    }
}

impl Sweep for Solve {
    type Tag = ();
    type Tally = Summary;

    fn question(&self) -> Question {
        Question::new(super::NAME, &self.settings)
    }

    fn columns(&self) -> Vec<Column> {
        match &self.product {
            Product::Rows(shape) => shape.columns(),
            Product::Counts(grouping) => grouping.columns(),
            Product::Graphs => vec![Column::text("graph6")],
        }
    }

    fn parts(&self, (): &()) -> usize {
        if self.splits_games { self.games.len() } else { 1 }
    }

    #[inline]
    fn work(&self, task: Task<()>, slot: Slot<Summary>) {
        match &self.product {
            Product::Rows(shape) if self.splits_games => {
                let game = &self.games[task.part];
                let answer = if shape.extras.is_empty() {
                    Answer::plain(game, Solver::new(task.graph, game, task.budget).value())
                } else {
                    Answer::find(&task, game, shape, &mut Facts::new(task.graph, task.budget))
                };
                write_rows(&task, shape, &[answer], slot).tally.graphs += u64::from(task.part == 0);
            }
            _ => self.work_on_graph(&task, slot),
        }
    }

    fn close(&self, summary: &Summary, ending: Ending, printer: &mut Printer) -> io::Result<()> {
        // Counts of part of the input would look just like counts of all of it.
        let (Product::Counts(grouping), Ending::Complete) = (&self.product, ending) else { return Ok(()) };
        let mut rows = printer.rows();
        grouping.write(&summary.counts, &self.games, &mut rows);
        printer.print(&rows)
    }
}

#[inline]
fn write_rows<'a>(
    task: &Task<()>,
    shape: &RowShape,
    answers: &[Answer],
    slot: Slot<'a, Summary>,
) -> &'a mut Page<Summary> {
    let unfinished = answers.iter().filter(|answer| !answer.is_finished).count();
    let page = slot.open(unfinished == 0);
    page.tally.unfinished += unfinished as u64;
    if !answers.is_empty() {
        let graph6 = task.graph6();
        answers.iter().for_each(|answer| answer.write(&graph6, task.graph, shape, &mut page.rows));
    }
    page
}

fn undecided(task: &Task<()>, page: &mut Page<Summary>, flag: &str) {
    page.note(format!("undecided: {flag} ran out of time on {}", task.graph6()));
    page.tally.graphs += 1;
    page.tally.undecided += 1;
}

/// Reads a game as it prints: `star/max`, or `Bg:0+2/min` for a pattern with no name.
fn parse_game(name: &str) -> Result<Game> {
    let (pattern, initiator) = name.rsplit_once('/').with_context(|| format!("`{name}` is not a game"))?;
    let pattern = match pattern.split_once(':') {
        Some((graph6, roots)) => Pattern::new(
            Graph::from_graph6(graph6)?,
            &roots.split('+').map(str::parse).collect::<Result<Vec<_>, _>>()?,
        )?,
        None => pattern.parse()?,
    };
    Ok(Game::new(pattern, initiator.parse().map_err(|message: String| anyhow!(message))?))
}
