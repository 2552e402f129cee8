//! `--count-by`.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;
use matcher_core::{Game, Player, Unfinished};
use matcher_explore::{Facts, Variable};
use matcher_graph::Graph;
use matcher_sweep::{Column, Rows, Tally};
use serde::{Deserialize, Serialize};

use super::answer::is_perfect;

/// A column to count by.
#[derive(Clone, Copy)]
pub enum Key {
    Game,
    Initiator,
    Perfect,
    Variable(Variable),
}

impl Key {
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Initiator => "initiator",
            Self::Perfect => "perfect",
            Self::Variable(variable) => variable.name(),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        match [Self::Game, Self::Initiator, Self::Perfect]
            .into_iter()
            .find(|key| typed.eq_ignore_ascii_case(key.name()))
        {
            Some(key) => Ok(key),
            None => typed.parse().map(Self::Variable).map_err(|unknown| {
                format!("{unknown} (besides variables, there are game, initiator and perfect to count by)")
            }),
        }
    }
}

/// The value of each key, as a number. There are fewer keys than this, and no value is over the edges of the largest graph.
pub type Group = [u32; 32];

pub struct Grouping {
    keys: Vec<Key>,
    /// Whether a graph counts once for each game, rather than once.
    pub is_by_game: bool,
}

impl Grouping {
    pub fn new(keys: Vec<Key>, games: &[Game]) -> Self {
        let is_by_game = keys.iter().any(|key| match key {
            Key::Variable(variable) if variable.name() == "packing" => {
                !games.iter().map(|game| game.pattern.graph()).all_equal()
            }
            Key::Variable(variable) => variable.depends_on_game(),
            _ => true,
        });
        Self { keys, is_by_game }
    }

    pub fn columns(&self) -> Vec<Column> {
        let column = |key: &Key| match key {
            Key::Game | Key::Initiator => Column::text(key.name()),
            _ => Column::literal(key.name()),
        };
        self.keys.iter().map(column).chain([Column::literal("count")]).collect()
    }

    /// The group of `graph` in the game at `index`.
    pub fn group(&self, facts: &mut Facts, graph: &Graph, games: &[Game], index: usize) -> Result<Group, Unfinished> {
        let (game, mut group) = (&games[index], Group::default());
        for (cell, key) in group.iter_mut().zip(&self.keys) {
            *cell = match *key {
                Key::Game => games.iter().take_while(|other| other.pattern.name() != game.pattern.name()).count(),
                Key::Initiator => usize::from(game.initiator == Player::BOTH[1]),
                Key::Perfect => is_perfect(graph, game, || facts.value(game))?.into(),
                Key::Variable(variable) => facts.get(variable, game)?,
            } as u32;
        }
        Ok(group)
    }

    pub fn cells<'a>(&self, group: &'a Group) -> &'a [u32] {
        &group[..self.keys.len()]
    }

    pub fn write(&self, counts: &Counts, games: &[Game], rows: &mut Rows) {
        for (cells, &count) in &counts.0 {
            for (key, &cell) in self.keys.iter().zip(cells) {
                match key {
                    Key::Game => rows.text(games[cell as usize].pattern.name()),
                    Key::Initiator => rows.text(Player::BOTH[cell as usize].name()),
                    Key::Variable(variable) if !variable.is_boolean() => rows.number(cell),
                    _ => rows.boolean(cell == 1),
                };
            }
            rows.number(count).end();
        }
    }
}

/// The size of each group, in increasing order of the keys.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Pairs", into = "Pairs")]
pub struct Counts(BTreeMap<Vec<u32>, u64>);

type Pairs = Vec<(Vec<u32>, u64)>;

impl Counts {
    pub fn add(&mut self, cells: &[u32], count: u64) {
        match self.0.get_mut(cells) {
            Some(total) => *total += count,
            None => drop(self.0.insert(cells.to_vec(), count)),
        }
    }
}

impl Tally for Counts {
    fn merge(&mut self, later: Self) {
        later.0.iter().for_each(|(cells, &count)| self.add(cells, count));
    }
}

impl From<Pairs> for Counts {
    fn from(pairs: Pairs) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl From<Counts> for Pairs {
    fn from(counts: Counts) -> Self {
        counts.0.into_iter().collect()
    }
}
