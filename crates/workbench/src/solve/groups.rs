//! Graphs in groups: `--count-by`, and the `--by` of an extreme.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;
use matcher_core::{Game, Player, Unfinished};
use matcher_explore::{Number, Scope, Variable};
use matcher_output::{Column, Rows};
use matcher_sweep::Tally;
use serde::{Deserialize, Serialize, Serializer};

use super::answer::cell;

/// A column to group by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The pattern and its roots.
    Game,
    /// Who opens each round.
    Initiator,
    /// Any variable of the expressions.
    Variable(Variable),
}

impl Key {
    /// What users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Initiator => "initiator",
            Self::Variable(variable) => variable.name(),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        match [Self::Game, Self::Initiator].into_iter().find(|key| typed.eq_ignore_ascii_case(key.name())) {
            Some(key) => Ok(key),
            None => typed
                .parse()
                .map(Self::Variable)
                .map_err(|unknown| format!("{unknown} (besides variables, there are game and initiator to group by)")),
        }
    }
}

pub const MOST_KEYS: usize = 32;

/// The value of each key, as a number.
pub type Group = [u32; MOST_KEYS];

pub struct Grouping {
    keys: Vec<Key>,
    /// Whether a graph counts once for each game, rather than once.
    pub is_by_game: bool,
}

/// Whether `variable` may differ between two of `games`.
pub fn tells_apart(variable: Variable, games: &[Game]) -> bool {
    let has_several_patterns = || !games.iter().map(|game| game.pattern.graph()).all_equal();
    variable.depends_on_initiator() || (variable.depends_on_game() && has_several_patterns())
}

impl Grouping {
    pub fn new(keys: Vec<Key>, games: &[Game]) -> Self {
        let is_by_game =
            keys.iter().any(|&key| !matches!(key, Key::Variable(variable) if !tells_apart(variable, games)));
        Self { keys, is_by_game }
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.keys.iter().map(|key| match key {
            Key::Variable(_) => Column::literal(key.name()),
            _ => Column::text(key.name()),
        })
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.keys.iter().filter_map(|&key| if let Key::Variable(variable) = key { Some(variable) } else { None })
    }

    /// The group of a graph in `game`, which is one of `games`.
    pub fn group(&self, scope: &mut Scope, game: &Game, games: &[Game]) -> Result<Group, Unfinished> {
        let mut group = Group::default();
        for (cell, key) in group.iter_mut().zip(&self.keys) {
            *cell = match *key {
                Key::Game => games.iter().take_while(|other| other.pattern.name() != game.pattern.name()).count(),
                Key::Initiator => usize::from(game.initiator == Player::BOTH[1]),
                Key::Variable(variable) => scope.get(variable, game)?,
            } as u32;
        }
        Ok(group)
    }

    pub fn cells<'a>(&self, group: &'a Group) -> &'a [u32] {
        &group[..self.keys.len()]
    }

    pub fn write<'a>(&self, cells: &[u32], games: &[Game], rows: &'a mut Rows) -> &'a mut Rows {
        self.keys.iter().zip(cells).fold(rows, |rows, (key, &number)| match key {
            Key::Game => rows.text(games[number as usize].pattern.name()),
            Key::Initiator => rows.text(Player::BOTH[number as usize].name()),
            Key::Variable(variable) => rows.cell(&cell(variable.reading(number as usize))),
        })
    }
}

/// A tally for each group, in increasing order of the keys.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<(Vec<u32>, T)>")]
pub struct Groups<T>(pub BTreeMap<Vec<u32>, T>);

impl<T: Default> Groups<T> {
    pub fn update(&mut self, cells: &[u32], update: impl FnOnce(&mut T)) {
        match self.0.get_mut(cells) {
            Some(tally) => update(tally),
            None => update(self.0.entry(cells.to_vec()).or_default()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Tally> Tally for Groups<T> {
    fn merge(&mut self, later: Self) {
        later.0.into_iter().for_each(|(cells, tally)| self.0.entry(cells).or_default().merge(tally));
    }
}

impl<T> From<Vec<(Vec<u32>, T)>> for Groups<T> {
    fn from(pairs: Vec<(Vec<u32>, T)>) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for Groups<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

/// The least of a number over some graphs, how many attain it, and the first of those.
#[derive(Default, Serialize, Deserialize)]
pub struct Least {
    fraction: (i64, i64),
    pub count: u64,
    pub graphs: Vec<String>,
    /// How many graphs are kept.
    room: usize,
}

impl Least {
    pub fn number(&self) -> Number {
        Number::new_raw(self.fraction.0, self.fraction.1)
    }

    /// Adds a graph, and keeps it if there is `room`.
    pub fn add(&mut self, number: Number, room: usize, graph6: impl FnOnce() -> String) {
        if self.admits(number, room) {
            self.count += 1;
            self.graphs.extend((self.graphs.len() < room).then(graph6));
        }
    }

    /// Whether `number` is the least so far. If it is less than all before, they are forgotten.
    fn admits(&mut self, number: Number, room: usize) -> bool {
        let order = if self.count == 0 { Ordering::Less } else { number.cmp(&self.number()) };
        if order.is_lt() {
            *self = Self { fraction: number.into_raw(), room, ..Self::default() };
        }
        order.is_le()
    }
}

impl Tally for Least {
    fn merge(&mut self, later: Self) {
        if later.count > 0 && self.admits(later.number(), later.room) {
            self.count += later.count;
            self.graphs.extend(later.graphs);
            self.graphs.truncate(self.room);
        }
    }
}
