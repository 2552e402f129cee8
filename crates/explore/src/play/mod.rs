//! A game against the solver, one typed line at a time.

mod typed;

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use itertools::Itertools;
use matcher_core::{Bounds, Budget, Game, Player, Solver, Unfinished};
use matcher_graph::VertexSet;
use rustc_hash::FxHashSet;
use typed::Typed;

use crate::Diagram;
use crate::diagram::{rounds, title};

/// More legal moves than this are listed only on request.
const MOST_LISTED: usize = 60;
/// More replies than this are not even counted, since a dense graph has billions.
pub const MOST_COUNTED: usize = 100_000;

const HELP: &str = "\
To open, type a vertex. To reply, type the vertices that you take; you may leave out the opening.
  hint    the length of the game after each legal move, under best play
  moves   every legal move
  board   the board again
  undo    take back your last move
  quit    stop
If a vertex has the name of a command, type the command after a colon, as in :hint.";

/// A game to be played between a person and the solver.
///
/// ```
/// use matcher_core::{Budget, Game, Pattern, Player};
/// use matcher_explore::{Diagram, play::Match};
/// use matcher_graph::Graph;
///
/// let path = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)]);
/// let (start, diagram) = (path.vertices(), Diagram::new(path, None));
/// let (game, budget) = (Game::new(Pattern::star(), Player::Max), Budget::default());
/// let mut screen = Vec::new();
/// Match { diagram, start, game, person: Player::Max, budget, timeout: None }.play(&b"1\n"[..], &mut screen)?;
/// assert!(String::from_utf8(screen)?.contains("The solver takes 0 1 2."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Match {
    /// The graph, and how it is shown.
    pub diagram: Diagram,
    /// The vertices that remain when the match begins.
    pub start: VertexSet,
    /// The rules.
    pub game: Game,
    /// The side that the person takes.
    pub person: Player,
    /// The solver's threads and memory.
    pub budget: Budget,
    /// How long the solver may think at a time.
    pub timeout: Option<Duration>,
}

/// Why a match stopped before the person left it.
#[derive(Debug, thiserror::Error)]
pub enum Stopped {
    /// The solver could not find its move in time.
    #[error("the solver ran out of time")]
    OutOfTime(#[from] Unfinished),
    /// The keyboard or the screen failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Match {
    /// Plays until the person quits or `keyboard` ends.
    pub fn play(&self, mut keyboard: impl BufRead, screen: impl Write) -> Result<(), Stopped> {
        let solver = Solver::new(&self.diagram.graph, &self.game, &self.budget);
        let turn = Turn { remaining: self.start, rounds: 0, opening: None };
        let mut session =
            Session { setting: self, solver, screen, turn, moves: Vec::new(), earlier: Vec::new(), value: 0 };
        session.begin()?;
        let mut line = Vec::new();
        loop {
            write!(session.screen, "> ")?;
            session.screen.flush()?;
            line.clear();
            if keyboard.read_until(b'\n', &mut line)? == 0 {
                return Ok(writeln!(session.screen)?);
            }
            match Typed::read(&String::from_utf8_lossy(&line), &self.diagram.names) {
                Typed::Quit => return Ok(()),
                Typed::Nothing => {}
                Typed::Help => writeln!(session.screen, "{HELP}")?,
                Typed::Board => session.show()?,
                Typed::Moves => session.list_moves(usize::MAX)?,
                Typed::Hint => session.hint()?,
                Typed::Undo => session.undo()?,
                Typed::Vertices(vertices) => session.try_move(vertices)?,
                Typed::Unknown(word) => writeln!(session.screen, "`{word}` is not a vertex or a command; try help.")?,
            }
        }
    }
}

/// The legal replies to `opening` in lexicographic order; if there are over [`MOST_COUNTED`], just one more than that.
pub fn replies(solver: &Solver, remaining: VertexSet, opening: usize) -> Result<Vec<VertexSet>, Unfinished> {
    let mut replies = FxHashSet::default();
    solver.game().pattern.try_for_each_reply(solver.graph(), remaining, opening, solver.budget(), |copy| {
        if replies.insert(copy) && replies.len() > MOST_COUNTED { Break(()) } else { Continue(()) }
    })?;
    Ok(replies.into_iter().sorted_by_cached_key(|copy| copy.iter().collect_vec()).collect())
}

/// Each of the legal `moves` with the rounds to come, its own included. They are replies to `opening` if there is one,
/// and otherwise single vertices to open at.
pub fn value_each(
    solver: &mut Solver,
    remaining: VertexSet,
    opening: Option<usize>,
    moves: Vec<VertexSet>,
) -> Result<Vec<(VertexSet, usize)>, Unfinished> {
    let most = solver.graph().order() / solver.game().pattern.order();
    let mut to_come = |choice: VertexSet| match (opening, choice.first()) {
        // Each search may be too short to look at the clock.
        _ if solver.budget().is_spent() => Err(Unfinished(Bounds::at_most(most))),
        (None, Some(vertex)) => Ok(solver.opening_value(remaining, vertex)?.expect("the opening is legal")),
        _ => solver.reply_value(remaining, choice),
    };
    moves.into_iter().map(|choice| Ok((choice, to_come(choice)?))).collect()
}

/// A point at which the person is to move, or the end of the game.
#[derive(Clone, Copy)]
struct Turn {
    remaining: VertexSet,
    rounds: usize,
    /// The solver's opening, when the person must reply to it.
    opening: Option<usize>,
}

struct Session<'a, W> {
    setting: &'a Match,
    solver: Solver<'a>,
    screen: W,
    turn: Turn,
    /// The person's legal moves, or one more than [`MOST_COUNTED`] of them: vertices to open at, or copies to take.
    moves: Vec<VertexSet>,
    earlier: Vec<Turn>,
    /// The value of the whole game.
    value: usize,
}

impl<'a, W: Write> Session<'a, W> {
    fn begin(&mut self) -> Result<(), Stopped> {
        let Match { game, person, .. } = self.setting;
        let role = if *person == game.initiator { "initiate" } else { "respond" };
        let (name, aim) = (title(*person), if *person == Player::Max { "many" } else { "few" });
        writeln!(self.screen, "{game}: you {role} as {name}, and want as {aim} rounds as you can get.")?;
        self.screen.flush()?;
        let start = self.setting.start;
        self.value = self.solver().value_of(start)?;
        writeln!(self.screen, "Best play lasts {}. Type a move, or hint, undo, help or quit.", rounds(self.value))?;
        self.start_round()
    }

    /// The solver, with its clock started afresh.
    fn solver(&mut self) -> &mut Solver<'a> {
        self.setting.timeout.into_iter().for_each(|timeout| self.solver.set_timeout(timeout));
        &mut self.solver
    }

    fn start_round(&mut self) -> Result<(), Stopped> {
        let remaining = self.turn.remaining;
        if self.setting.person != self.setting.game.initiator {
            self.turn.opening = self.solver().best_round(remaining)?.map(|round| round.opening);
        }
        self.start_turn()
    }

    fn start_turn(&mut self) -> Result<(), Stopped> {
        let (Turn { remaining, opening, .. }, solver) = (self.turn, self.solver());
        self.moves = match opening {
            None => solver.openings(remaining)?.into_iter().map(VertexSet::single).collect(),
            Some(opening) => replies(solver, remaining, opening)?,
        };
        Ok(self.show()?)
    }

    fn show(&mut self) -> io::Result<()> {
        let (diagram, Turn { remaining, rounds: played, opening }) = (&self.setting.diagram, self.turn);
        writeln!(self.screen, "\n{}", diagram.picture(remaining, opening))?;
        if !self.moves.is_empty() {
            match opening {
                None => writeln!(self.screen, "Round {}.", played + 1)?,
                Some(vertex) => {
                    writeln!(self.screen, "Round {}. The solver opens at {}.", played + 1, diagram.names[vertex])?
                }
            }
        }
        self.list_moves(MOST_LISTED)
    }

    fn list_moves(&mut self, most: usize) -> io::Result<()> {
        let moves = &self.moves;
        if moves.is_empty() {
            let judgement = match self.turn.rounds == self.value {
                true => "You matched best play.".to_owned(),
                false => format!("Best play lasts {}.", rounds(self.value)),
            };
            return writeln!(
                self.screen,
                "Game over after {}. {judgement} Type undo or quit.",
                rounds(self.turn.rounds)
            );
        }
        let more = match moves.len() {
            count if count > MOST_COUNTED => format!(" … (over {MOST_COUNTED} in all)"),
            count if count > most => format!(" … ({count} in all; type moves)"),
            _ => String::new(),
        };
        let kind = if self.turn.opening.is_some() { "replies" } else { "openings" };
        writeln!(self.screen, "Legal {kind}: {}{more}", self.listed(moves.iter().copied().take(most)))
    }

    fn listed(&self, moves: impl Iterator<Item = VertexSet>) -> String {
        let diagram = &self.setting.diagram;
        match self.turn.opening {
            None => diagram.spell(moves.flatten().collect()),
            Some(_) => moves.map(|copy| diagram.spell(copy)).join(" | "),
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        if self.moves.is_empty() {
            return self.list_moves(0);
        }
        let Ok(valued) = self.value_moves() else { return writeln!(self.screen, "The solver ran out of time.") };
        let mut totals = valued.iter().map(|(total, _)| *total).sorted().dedup().collect_vec();
        if self.setting.person == Player::Max {
            totals.reverse();
        }
        for (rank, total) in totals.into_iter().enumerate() {
            let moves = self.listed(valued.iter().filter(|(value, _)| *value == total).map(|(_, choice)| *choice));
            writeln!(self.screen, "{} in all{}: {moves}", rounds(total), if rank == 0 { " (best)" } else { "" })?;
        }
        if valued.len() < self.moves.len() {
            writeln!(self.screen, "There are too many replies to value them all.")?;
        }
        Ok(())
    }

    /// The length of the game after each move, or after one best reply if there are too many.
    fn value_moves(&mut self) -> Result<Vec<(usize, VertexSet)>, Unfinished> {
        let (mut moves, Turn { remaining, rounds: played, opening }) = (self.moves.clone(), self.turn);
        let solver = self.solver();
        if let Some(opening) = opening.filter(|_| moves.len() > MOST_COUNTED) {
            moves = solver.best_reply(remaining, opening)?.into_iter().collect();
        }
        let valued = value_each(solver, remaining, opening, moves)?;
        Ok(valued.into_iter().map(|(choice, to_come)| (played + to_come, choice)).collect())
    }

    fn undo(&mut self) -> Result<(), Stopped> {
        let Some(turn) = self.earlier.pop() else { return Ok(writeln!(self.screen, "There is no move to undo.")?) };
        self.turn = turn;
        self.start_turn()
    }

    fn try_move(&mut self, typed: VertexSet) -> Result<(), Stopped> {
        let (diagram, Turn { remaining, rounds, opening }) = (&self.setting.diagram, self.turn);
        let choice = typed | opening.into_iter().collect();
        let pattern = &self.setting.game.pattern;
        let is_copy =
            |root| choice.len() == pattern.order() && pattern.is_opening(&diagram.graph, choice & remaining, root);
        if !opening.map_or_else(|| self.moves.contains(&choice), is_copy) {
            match choice - remaining {
                VertexSet::EMPTY => writeln!(self.screen, "Not a legal move: {}.", diagram.spell(choice))?,
                gone => writeln!(self.screen, "Already taken: {}.", diagram.spell(gone))?,
            }
            return Ok(self.list_moves(MOST_LISTED)?);
        }
        let (taker, copy) = match (opening, choice.first()) {
            (None, Some(vertex)) => {
                let reply = self.solver().best_reply(remaining, vertex)?;
                ("The solver takes", reply.expect("the opening is legal"))
            }
            _ => ("You take", choice),
        };
        writeln!(self.screen, "{taker} {}.", diagram.spell(copy))?;
        self.earlier.push(self.turn);
        self.turn = Turn { remaining: remaining - copy, rounds: rounds + 1, opening: None };
        self.start_round()
    }
}

#[cfg(test)]
mod tests;
