//! The graphs worth drawing, each with a game that the reader can step through.

use itertools::{Itertools, chain};
use matcher_core::{Budget, Named, Player, VertexSet};
use matcher_figures::{Drawing, Round};
use matcher_graph::Graph;
use matcher_verifier::text::brief;
use matcher_verifier::{Case, Exchange, Over, Row, Strategy, Summary, Verdict};
use maud::{Markup, PreEscaped, html};

use crate::counted;

/// The most vertices in a graph that is drawn just as an example.
const LARGEST_EXAMPLE: usize = 21;

/// The first counterexample, erratum and gap, the witnesses, and in each game the last graph found to attain a bound.
/// A claim with none of those gets an example.
pub(crate) fn of(summary: &Summary, budget: &dyn Fn() -> Budget) -> Vec<Markup> {
    let faults = [Verdict::Refuted, Verdict::Gap, Verdict::Erratum]
        .into_iter()
        .filter_map(|verdict| summary.first_with(verdict));
    let faults = faults.map(|row| (row.clone(), format!("{}: {}", row.verdict, row.note)));
    let passed =
        summary.rows.iter().filter(|row| matches!(row.verdict, Verdict::Holds | Verdict::NeedsProof | Verdict::Proved));
    let witnesses = passed.clone().filter(|row| row.family == Over::WITNESS);
    let witnesses =
        witnesses.map(|row| (row.clone(), format!("a witness: the value is claimed to be {}", row.expected)));
    let sharp = passed.clone().rev().filter(|row| !row.sharpest.is_empty()).unique_by(|row| row.game_name());
    let sharp = sharp.map(|row| {
        (Row { graph6: row.sharpest.clone(), ..row.clone() }, format!("attains the bound {}", row.expected))
    });
    let mut chosen = chain!(faults, witnesses, sharp).collect_vec();
    if chosen.is_empty() {
        let small = passed.filter(|row| row.value.is_some() && row.order <= LARGEST_EXAMPLE);
        chosen.extend(small.rev().max_by_key(|row| row.order).map(|row| (row.clone(), "an example".to_owned())));
    }
    let draw = |(row, remark): &(Row, String)| {
        let check = summary.check_of(row);
        summary.with_case(row, &budget(), |case| {
            let stage =
                Stage { graph: case.graph, place: place(row, case.graph), game: check.and_then(|check| check.game()) };
            let played = check.and_then(|check| stage.strategy(summary, check.strategy()?, case));
            Some(played.unwrap_or_else(|| vec![stage.best_play(remark, case)]))
        })
    };
    chosen.iter().filter_map(draw).concat()
}

fn place(row: &Row, graph: &Graph) -> String {
    match row.m {
        Some(m) => format!("{}:{}", row.family, row.r.into_iter().chain([m]).join("x")),
        None => format!("a graph of order {}", graph.order()),
    }
}

/// A graph, its name, and the game played on it.
struct Stage<'a> {
    graph: &'a Graph,
    place: String,
    game: Option<Named>,
}

impl Stage<'_> {
    fn best_play(&self, remark: &str, case: &mut Case) -> Markup {
        let place = &self.place;
        match self.game.map(|game| (game, case.solver(game).best_line())) {
            Some((game, Ok(line))) => {
                let line =
                    line.into_iter().map(|round| (round.opening, VertexSet::from_iter(round.copy))).collect_vec();
                self.figure(&format!("Best play: {game} = {} on {place}", line.len()), remark, Some(&line), "")
            }
            Some((game, Err(_))) => self.figure(&format!("{game} is unfinished on {place}"), remark, None, ""),
            None => self.figure(place, remark, None, ""),
        }
    }

    /// A game by the strategy. If it breaks: the line that breaks it, and then its repair, or else best play.
    fn strategy(&self, summary: &Summary, strategy: &Strategy, case: &mut Case) -> Option<Vec<Markup>> {
        let (game, place) = (self.game?, &self.place);
        let Some(failure) = strategy.try_on(game, case).ok()?.failure else {
            let line = strategy.replay(game, case, None).ok()?;
            return Some(vec![self.figure(
                &format!("The strategy in {game} on {place}"),
                "one of its games",
                Some(&line),
                "",
            )]);
        };
        let heading = format!("The strategy breaks in {game} on {place}");
        let broken = self.figure(&heading, &failure.to_string(), Some(&failure.line), &failure.ending());
        let standing = still_holds(summary, game, case).unwrap_or_default();
        let Some((words, repair)) = strategy.repair() else {
            return Some(vec![broken, self.best_play(&format!("No repair is known. {standing}"), case)]);
        };
        let repaired = match repair.try_on(game, case).ok()?.failure {
            Some(again) => {
                self.figure(&format!("The repair breaks too: {words}"), &standing, Some(&again.line), &again.ending())
            }
            None => {
                let remark =
                    format!("It passes against every play. Here the moves stay the same while they can. {standing}");
                self.figure(
                    &format!("The repair: {words}"),
                    &remark,
                    Some(&repair.replay(game, case, Some(&failure)).ok()?),
                    "",
                )
            }
        };
        Some(vec![broken, repaired])
    }

    /// `stop` says why a line ends before its game does.
    fn figure(&self, heading: &str, remark: &str, line: Option<&[Exchange]>, stop: &str) -> Markup {
        let mut drawing = Drawing { caption: heading.to_owned(), ..Drawing::new(self.graph.clone()) };
        let mut story = html! {};
        if let Some((game, line)) = self.game.map(Named::game).zip(line) {
            let (pattern, roots) = (game.pattern.graph(), game.pattern.roots());
            let round = |&(opening, copy): &Exchange| {
                Round::of_copy(self.graph, pattern, roots, opening, &copy.iter().collect_vec())
            };
            drawing.line = line.iter().map(round).collect();
            let left: VertexSet = drawing.stranded().collect();
            drawing.is_over = game.pattern.openings(self.graph, left).is_empty();
            let [initiator, responder] = [game.initiator, game.initiator.opponent()].map(name);
            let rounds = counted(line.len() as u64, "round");
            story = html! {
                div .controls hidden {
                    @for (by, label) in [(-9999, "Start"), (-1, "Back"), (1, "Next"), (9999, "End")] { button data-by=(by) { (label) } }
                }
                div .story aria-live="polite" {
                    p hidden { (initiator) " initiates, and " (responder) " responds." }
                    @for ((opening, copy), number) in line.iter().zip(1..) {
                        p hidden { "Round " (number) ": " (initiator) " opens at " (opening) "; " (responder) " takes " (copy.iter().join(", ")) "." }
                    }
                    p {
                        @match left.len() {
                            _ if !drawing.is_over => { "Play stops after " (rounds) @if !stop.is_empty() { ": " (stop) } "." }
                            0 => { "The game ends after " (rounds) ", with no vertex left." }
                            1 => { "The game ends after " (rounds) ", with 1 vertex stranded." }
                            count => { "The game ends after " (rounds) ", with " (count) " vertices stranded." }
                        }
                    }
                }
            };
        }
        html! {
            figure .exhibit {
                figcaption { b { (heading) } (remark) }
                div .canvas { (PreEscaped(drawing.to_stepped_svg())) }
                (story)
                code { (brief(&self.graph.to_graph6())) }
            }
        }
    }
}

/// A word on the claim that a broken strategy serves, if the solver finds it true of this graph.
fn still_holds(summary: &Summary, game: Named, case: &mut Case) -> Option<String> {
    let claim = summary.definition.served()?;
    let check = claim.checks.iter().find(|check| check.game() == Some(game))?;
    let (verdict, value) = (check.judge(case).verdict, case.value(game).ok()?);
    (verdict == Verdict::Holds)
        .then(|| format!("The claim {} still holds: the solver finds {game} = {value} here.", claim.id))
}

fn name(player: Player) -> &'static str {
    if player == Player::Max { "Maximizer" } else { "Minimizer" }
}
