//! A game against the solver, one typed line at a time.

mod board;
mod typed;

use std::io::{self, BufRead, Write};
use std::time::Duration;

pub use board::Board;
use itertools::Itertools;
use matcher_core::{Budget, Game, Player, Solver, Unfinished};
use matcher_graph::VertexSet;
use typed::Typed;

/// More legal moves than this are listed only on request.
const MOST_LISTED: usize = 60;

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
/// use matcher_explore::play::{Board, Match};
/// use matcher_graph::Graph;
///
/// let board = Board::new(Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)]), None, None);
/// let game = Game::new(Pattern::star(), Player::Max);
/// let mut screen = Vec::new();
/// Match { board, game, person: Player::Max, budget: Budget::default(), timeout: None }.play(&b"1\n"[..], &mut screen)?;
/// assert!(String::from_utf8(screen)?.contains("The solver takes 0 1 2."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Match {
    /// The graph, and how it is shown.
    pub board: Board,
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
        let solver = Solver::new(&self.board.graph, &self.game, &self.budget);
        let turn = Turn { remaining: self.board.graph.vertices(), rounds: 0, opening: None };
        let mut session = Session { setting: self, solver, screen, turn, earlier: Vec::new(), value: 0 };
        session.begin()?;
        let mut line = Vec::new();
        loop {
            write!(session.screen, "> ")?;
            session.screen.flush()?;
            line.clear();
            if keyboard.read_until(b'\n', &mut line)? == 0 {
                return Ok(writeln!(session.screen)?);
            }
            match Typed::read(&String::from_utf8_lossy(&line), &self.board.names) {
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
    earlier: Vec<Turn>,
    /// The value of the whole game.
    value: usize,
}

impl<W: Write> Session<'_, W> {
    fn begin(&mut self) -> Result<(), Stopped> {
        let Match { game, person, .. } = self.setting;
        let role = if *person == game.initiator { "initiate" } else { "respond" };
        let (name, aim) = if *person == Player::Max { ("Maximizer", "many") } else { ("Minimizer", "few") };
        writeln!(self.screen, "{game}: you {role} as {name}, and want as {aim} rounds as you can get.")?;
        self.screen.flush()?;
        self.value = self.ask(|solver| solver.value())?;
        writeln!(self.screen, "Best play lasts {}. Type a move, or hint, undo, help or quit.", rounds(self.value))?;
        self.start_round()
    }

    /// Without a time limit one solver serves throughout, so that it remembers. A limit needs a new one for each question.
    fn ask<T>(&mut self, question: impl FnOnce(&mut Solver) -> Result<T, Unfinished>) -> Result<T, Unfinished> {
        let Match { board, game, budget, timeout, .. } = self.setting;
        match timeout {
            None => question(&mut self.solver),
            Some(timeout) => question(&mut Solver::new(&board.graph, game, &budget.clone().with_timeout(*timeout))),
        }
    }

    fn start_round(&mut self) -> Result<(), Stopped> {
        let remaining = self.turn.remaining;
        if self.setting.person != self.setting.game.initiator {
            self.turn.opening = self.ask(|solver| solver.best_round(remaining))?.map(|round| round.opening);
        }
        Ok(self.show()?)
    }

    /// The person's legal moves: single vertices to open at, or copies to take.
    fn moves(&self) -> Vec<VertexSet> {
        let (graph, pattern) = (&self.setting.board.graph, &self.setting.game.pattern);
        match self.turn.opening {
            None => pattern.openings(graph, self.turn.remaining).iter().map(VertexSet::single).collect(),
            Some(opening) => pattern.replies(graph, self.turn.remaining, opening),
        }
    }

    fn show(&mut self) -> io::Result<()> {
        let (board, Turn { remaining, rounds: played, opening }) = (&self.setting.board, self.turn);
        writeln!(self.screen, "\n{}", board.picture(remaining, opening))?;
        if !self.moves().is_empty() {
            match opening {
                None => writeln!(self.screen, "Round {}.", played + 1)?,
                Some(vertex) => {
                    writeln!(self.screen, "Round {}. The solver opens at {}.", played + 1, board.names[vertex])?
                }
            }
        }
        self.list_moves(MOST_LISTED)
    }

    fn list_moves(&mut self, most: usize) -> io::Result<()> {
        let moves = self.moves();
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
        let more =
            if moves.len() > most { format!(" … ({} in all; type moves)", moves.len()) } else { String::new() };
        let kind = if self.turn.opening.is_some() { "replies" } else { "openings" };
        writeln!(self.screen, "Legal {kind}: {}{more}", self.listed(moves.into_iter().take(most)))
    }

    fn listed(&self, moves: impl Iterator<Item = VertexSet>) -> String {
        let board = &self.setting.board;
        match self.turn.opening {
            None => board.spell(moves.flatten().collect()),
            Some(_) => moves.map(|copy| board.spell(copy)).join(" | "),
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        let (moves, Turn { remaining, rounds: played, opening }) = (self.moves(), self.turn);
        if moves.is_empty() {
            return self.list_moves(0);
        }
        let to_come = |solver: &mut Solver, choice: VertexSet| match (opening, choice.first()) {
            (None, Some(vertex)) => Ok(solver.opening_value(remaining, vertex)?.expect("the opening is legal")),
            _ => Ok(1 + solver.value_of(remaining - choice)?),
        };
        let valued =
            self.ask(|solver| moves.iter().map(|&choice| Ok((played + to_come(solver, choice)?, choice))).collect());
        let Ok::<Vec<_>, _>(valued) = valued else { return writeln!(self.screen, "The solver ran out of time.") };
        let mut totals = valued.iter().map(|(total, _)| *total).sorted().dedup().collect_vec();
        if self.setting.person == Player::Max {
            totals.reverse();
        }
        for (rank, total) in totals.into_iter().enumerate() {
            let moves = self.listed(valued.iter().filter(|(value, _)| *value == total).map(|(_, choice)| *choice));
            writeln!(self.screen, "{} in all{}: {moves}", rounds(total), if rank == 0 { " (best)" } else { "" })?;
        }
        Ok(())
    }

    fn undo(&mut self) -> io::Result<()> {
        let Some(turn) = self.earlier.pop() else { return writeln!(self.screen, "There is no move to undo.") };
        self.turn = turn;
        self.show()
    }

    fn try_move(&mut self, typed: VertexSet) -> Result<(), Stopped> {
        let (board, Turn { remaining, rounds, opening }) = (&self.setting.board, self.turn);
        let choice = typed | opening.into_iter().collect();
        if !self.moves().contains(&choice) {
            match choice - remaining {
                VertexSet::EMPTY => writeln!(self.screen, "Not a legal move: {}.", board.spell(choice))?,
                gone => writeln!(self.screen, "Already taken: {}.", board.spell(gone))?,
            }
            return Ok(self.list_moves(MOST_LISTED)?);
        }
        let (taker, copy) = match (opening, choice.first()) {
            (None, Some(vertex)) => {
                let reply = self.ask(|solver| solver.best_reply(remaining, vertex))?;
                ("The solver takes", reply.expect("the opening is legal"))
            }
            _ => ("You take", choice),
        };
        writeln!(self.screen, "{taker} {}.", board.spell(copy))?;
        self.earlier.push(self.turn);
        self.turn = Turn { remaining: remaining - copy, rounds: rounds + 1, opening: None };
        self.start_round()
    }
}

fn rounds(count: usize) -> String {
    format!("{count} round{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests;
