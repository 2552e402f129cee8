//! What `solve` does with each graph.

use std::slice;

use matcher_core::{Game, Solver};
use matcher_explore::{EvalError, Reading, Scope};
use matcher_output::{Column, Rows};
use matcher_sweep::{Ending, Page, Question, Slot, Sweep, Task};

use super::answer::{Answer, RowShape, cell};
use super::{Product, Solve, Summary};
use crate::graphs::Name;

impl Sweep for Solve {
    type Tag = Name;
    type Tally = Summary;

    fn question(&self) -> Question {
        Question::new(Self::COMMAND, &self.settings)
    }

    fn columns(&self) -> Vec<Column> {
        self.headings()
    }

    fn parts(&self, _: &Name) -> usize {
        if self.splits_games { self.games.len() } else { 1 }
    }

    #[inline]
    fn work(&self, task: Task<Name>, slot: Slot<Summary>) {
        let game = &self.games[task.part];
        match &self.product {
            Product::Rows(shape) if self.splits_games && shape.extras.is_empty() && !shape.has_certificates => {
                let answer = Answer::plain(game, Solver::new(task.graph, game, task.budget).value());
                write_rows(&task, shape, &[answer], slot).tally.graphs += u64::from(task.part == 0);
            }
            _ => self.work_in_scope(&task, if self.splits_games { slice::from_ref(game) } else { &self.games }, slot),
        }
    }

    fn closing_rows(&self, summary: &Summary, ending: Ending, rows: &mut Rows) {
        match &self.product {
            // What holds of part of the input would look just like what holds of all of it.
            _ if ending == Ending::Cut => {}
            Product::Rows(_) | Product::Graphs => {}
            Product::Counts(grouping) => {
                summary
                    .counts
                    .0
                    .iter()
                    .for_each(|(cells, &count)| grouping.write(cells, &self.games, rows).number(count).end());
            }
            Product::Extremes(grouping, _, extreme) => {
                for (cells, least) in &summary.extremes.0 {
                    let number = cell(Reading::Number(if extreme.greatest { -least.number() } else { least.number() }));
                    for graph6 in &least.graphs {
                        if !self.settings.graphs_only {
                            grouping.write(cells, &self.games, rows).cell(&number).number(least.count);
                        }
                        rows.graph6(graph6).end();
                    }
                }
            }
        }
    }
}

impl Solve {
    /// Does `games` on one graph, sharing what is found about it.
    fn work_in_scope(&self, task: &Task<Name>, games: &[Game], slot: Slot<Summary>) {
        let mut scope = Scope::new(task.graph, task.budget);
        let passing = match self.passing(&mut scope, games) {
            Ok(passing) => passing,
            Err(error) => return set_back(task, slot, "--where", error),
        };
        let page = match &self.product {
            Product::Graphs => {
                let page = slot.open(true);
                if !passing.is_empty() {
                    page.rows.graph6(&task.graph6()).end();
                }
                page
            }
            Product::Rows(shape) => {
                let answer = |&game| {
                    let answer = Answer::find(task, game, shape, &mut scope)?;
                    self.certificates.iter().try_fold(answer, |answer, directory| answer.certify(task, directory))
                };
                match passing.iter().map(answer).collect::<Result<Vec<_>, _>>() {
                    Ok(answers) => write_rows(task, shape, &answers, slot),
                    Err(message) => return slot.fail(message),
                }
            }
            Product::Counts(grouping) => {
                let groups = passing.iter().map(|game| grouping.group(&mut scope, game, games));
                let Ok(groups) = groups.collect::<Result<Vec<_>, _>>() else {
                    return set_back(task, slot, "--count-by", EvalError::Unfinished);
                };
                let page = slot.open(true);
                groups.iter().for_each(|group| page.tally.counts.update(grouping.cells(group), |count| *count += 1));
                page
            }
            Product::Extremes(grouping, quantity, extreme) => {
                let find =
                    |game: &&Game| Ok((grouping.group(&mut scope, game, games)?, quantity.evaluate(&mut scope, game)?));
                let found = match passing.iter().map(find).collect::<Result<Vec<_>, EvalError>>() {
                    Ok(found) => found,
                    Err(error) => {
                        return set_back(task, slot, if extreme.greatest { "--maximise" } else { "--minimise" }, error);
                    }
                };
                let page = slot.open(true);
                page.tally.not_finite += u64::from(found.iter().any(|(_, number)| number.is_none()));
                for (group, number) in found.iter().filter_map(|(group, number)| Some((group, (*number)?))) {
                    page.tally.extremes.update(grouping.cells(group), |least| {
                        let signed = if extreme.greatest { -number } else { number };
                        least.add(signed, extreme.examples.max(1), || task.graph6().into_owned());
                    });
                }
                page
            }
        };
        page.tally.graphs += u64::from(task.part == 0);
        page.tally.passed += u64::from(!self.splits_games && !passing.is_empty());
        page.tally.divided_by_zero += u64::from(!self.splits_games && scope.divided_by_zero());
    }

    /// Those of `games` in which the graph passes the condition: all of them, or just the first if that is enough.
    fn passing<'a>(&self, scope: &mut Scope, games: &'a [Game]) -> Result<Vec<&'a Game>, EvalError> {
        let wanted = match &self.product {
            Product::Rows(_) => games.len(),
            Product::Counts(grouping) | Product::Extremes(grouping, ..) if grouping.is_by_game => games.len(),
            _ => 1,
        };
        match &self.condition {
            Some(condition) if condition.depends_on_game() => {
                let tests = games.iter().map(|game| Ok(condition.test(scope, game)?.then_some(game)));
                tests.filter_map(Result::transpose).take(wanted).collect()
            }
            Some(condition) if !condition.test(scope, &games[0])? => Ok(Vec::new()),
            _ => Ok(games[..wanted].iter().collect()),
        }
    }
}

#[inline]
fn write_rows<'a>(
    task: &Task<Name>,
    shape: &RowShape,
    answers: &[Answer],
    slot: Slot<'a, Summary>,
) -> &'a mut Page<Summary> {
    let unfinished = answers.iter().filter(|answer| !answer.is_finished).count();
    let page = slot.open(unfinished == 0);
    if unfinished > 0 {
        page.tally.unfinished += unfinished as u64;
        answers.iter().filter_map(|answer| answer.note.clone()).for_each(|note| page.note(note));
    }
    if !answers.is_empty() {
        let graph6 = task.graph6();
        answers.iter().for_each(|answer| answer.write(&graph6, task.graph, shape, &mut page.rows));
    }
    page
}

/// Records that the expression of `flag` has no answer on the graph.
fn set_back(task: &Task<Name>, slot: Slot<Summary>, flag: &str, error: EvalError) {
    if error != EvalError::Unfinished {
        return slot.fail(format!("{flag} on {}: {error}", task.graph6()));
    }
    let page = slot.open(false);
    page.note(format!("undecided: {flag} ran out of time on {}", task.graph6()));
    page.tally.graphs += 1;
    page.tally.undecided += 1;
}
