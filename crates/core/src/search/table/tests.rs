use std::thread;

use itertools::Itertools;

use super::{Key, Table};
use crate::Budget;
use crate::search::Range;
use crate::search::score::Score;

/// Short keys for even numbers, and long ones for odd.
fn key(number: u64) -> Key {
    Key([number + 1, !number * (number % 2)])
}

fn score(number: u64) -> Score {
    (number % 127) as Score - 63
}

/// Whether `table` holds `number`. It fails if it holds a wrong score.
fn holds(table: &Table, number: u64) -> bool {
    let Range { low, high } = table.recall(key(number));
    assert!((low, high) == (score(number), score(number)) || (low <= -128 && high >= 127), "{number}: {low} to {high}");
    low == high
}

fn fill(table: &Table, numbers: std::ops::Range<u64>) {
    numbers.for_each(|number| table.remember(key(number), Range::exactly(score(number)), 1));
}

#[test]
fn growing_forgets_next_to_nothing_and_invents_nothing() {
    let (mut table, budget) = (Table::new(), Budget::new(2, Some(usize::MAX)));
    for count in (8..=20).map(|bits| 1 << bits) {
        fill(&table, 0..count);
        let held = (0..count).filter(|&number| holds(&table, number)).collect_vec();
        table.grow(&budget, 1);
        let lost = held.iter().filter(|&&number| !holds(&table, number)).count();
        assert!(2 * held.len() as u64 > count && 100 * lost <= held.len(), "{count}: {} held, {lost} lost", held.len());
        assert!(!(count..2 * count).any(|number| holds(&table, number)));
    }
    assert!(table.short.is_some_and(|short| short.bytes() > 4 << 20) && table.long.bytes() > 4 << 20);
}

#[test]
fn writers_that_share_buckets_never_show_one_key_the_score_of_another() {
    let mut table = Table::new();
    fill(&table, 0..1000);
    table.grow(&Budget::default(), 0);
    assert!(table.short.is_some());
    // Few enough buckets that the threads meet in them.
    let numbers = (0..1 << 22).filter(|&number| key(number).scatter() < 1 << 51).collect_vec();
    let race = |seed| {
        let (mut rng, mut hits) = (fastrand::Rng::with_seed(seed), 0);
        for _ in 0..300_000 {
            let [written, read] = [(); 2].map(|()| numbers[rng.usize(..numbers.len())]);
            fill(&table, written..written + 1);
            hits += usize::from(holds(&table, read));
        }
        assert!(hits > 10_000);
    };
    thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || race(seed)))));
}
