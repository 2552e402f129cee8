//! Independent proofs, built side by side.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use matcher_checker::{Construction, Statement};
use matcher_core::{Budget, Game, threads};

use crate::classes::{Family, prove_table};
use crate::{Goal, ProveError, prove_formula};

/// One proof to look for.
#[derive(Clone, Debug)]
pub enum Task {
    /// A bound of a given slope on a grid.
    Bound(Goal),
    /// The value of a game on a family, or the best bounds on it.
    Formula(Construction, Game),
    /// The table of classes that gives a game's value on all trees, or its perfect MOPs.
    Table(Family, Game),
}

impl Task {
    /// A name for the proof's file, such as `grid3-star-min-upper` or `prism-star-min`.
    pub fn name(&self) -> String {
        // graph6 has signs that file systems refuse, and letters that some tell apart only by case.
        let safe = |letter: char| match letter {
            'a'..='z' | '0'..='9' | '-' | '+' => letter.to_string(),
            ' ' | ':' | '/' | ',' => "-".to_owned(),
            _ => format!("%{:02x}", u32::from(letter)),
        };
        self.to_string().chars().map(safe).collect()
    }

    /// What the checker says that the proof proves, and the text of its file.
    pub fn prove(&self, budget: &Budget) -> Result<(Statement, String), ProveError> {
        match self {
            Self::Bound(goal) => {
                let proof = goal.prove(budget)?;
                Ok((Statement::Strip(proof.check()?), proof.to_json()))
            }
            Self::Formula(family, game) => {
                let proved = prove_formula(family, game, budget)?;
                Ok((Statement::Family(proved.statement.clone()), proved.to_json()))
            }
            Self::Table(family, game) => {
                let proof = prove_table(*family, game, budget)?;
                Ok((Statement::Classes(proof.statement.clone()), proof.to_json()))
            }
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bound(goal) => f.write_str(&goal.name()),
            Self::Formula(family, game) => write!(f, "{family} {game}"),
            Self::Table(family, game) => write!(f, "{} {game}", family.to_string().to_lowercase()),
        }
    }
}

/// Does the tasks on threads of their own, and hands each result to `receive`, in order, until that fails.
///
/// `budget` is called as each task begins, so that a time-out can be that task's own.
pub fn prove_each<E: From<ProveError>>(
    tasks: &[Task],
    budget: impl Fn() -> Budget + Sync,
    mut receive: impl FnMut(&Task, Result<(Statement, String), ProveError>) -> Result<(), E>,
) -> Result<(), E> {
    let pool = threads::pool(budget().threads().min(tasks.len())).map_err(ProveError::Thread)?;
    let (budget, is_over) = (&budget, &AtomicBool::new(false));
    pool.in_place_scope_fifo(|scope| {
        let start = |task: &'_ Task| {
            let ((sender, receiver), task) = (mpsc::channel(), task.clone());
            scope.spawn_fifo(move |_| {
                if !is_over.load(Ordering::Relaxed) {
                    let _ = sender.send(task.prove(&budget()));
                }
            });
            receiver
        };
        let results: Vec<_> = tasks.iter().map(start).collect();
        // A task that sends nothing has panicked, and the scope passes that on.
        let results = results.into_iter().map_while(|result| result.recv().ok());
        let received = tasks.iter().zip(results).try_for_each(|(task, result)| receive(task, result));
        is_over.store(true, Ordering::Relaxed);
        received
    })
}
