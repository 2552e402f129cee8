//! Learns the tables that ship with the solver, from its search alone, and prints them as Rust.
//!
//! `cargo run --release -p matcher-prover --example tables trees > crates/core/tables/trees.in`, and likewise `mops`.

use std::error::Error;

use itertools::Itertools;
use matcher_core::{Budget, Named};
use matcher_prover::classes::{Family, Measure, learn};
use rayon::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let (family, measure, games) = match std::env::args().nth(1).as_deref() {
        Some("trees") => (Family::Tree, Measure::Value, &Named::ALL[..8]),
        Some("mops") => (Family::Mop, Measure::Perfect, &Named::ALL[..4]),
        _ => return Err("say trees or mops".into()),
    };
    let learned = games.par_iter().map(|game| learn(family.grammar(), game.game(), measure, 256, &Budget::default()));
    let tables: Vec<_> = learned.collect::<Result<_, _>>()?;
    println!("// Written by scripts/regenerate.sh; do not edit.\n[");
    for (game, table) in games.iter().zip(tables) {
        println!("Table {{ game: Named::{game:?}, classes: &{:?}, steps: &[", table.classes);
        for steps in table.steps {
            let lines =
                steps.chunks(16).map(|line| line.iter().map(|(class, gain)| format!("({class},{gain})")).join(","));
            println!("&[{}],", lines.format(",\n"));
        }
        println!("]}},");
    }
    println!("]");
    Ok(())
}
