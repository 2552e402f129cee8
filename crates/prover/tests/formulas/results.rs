//! The committed formulas: `results/formulas.csv`, its proofs, and the table in the docs.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use matcher_checker::{FamilyBounds, Statement, check};
use matcher_core::{Bounds, Budget, Graph, Solver};
use matcher_families::Series;

use crate::{confirm_at, game_of};

fn read(path: &str) -> String {
    fs::read_to_string(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}

/// Checks each row's proof, and that the row says just what the checker does.
fn committed() -> Vec<FamilyBounds> {
    let (table, page) = (read("results/formulas.csv"), read("docs/formulas.md"));
    let row = |row: &str| {
        let [family, game, initiator, rest] = row.splitn(4, ',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (formula, proof) = rest.rsplit_once(',').unwrap();
        let Ok(Statement::Family(statement)) = check(read(&format!("results/{proof}")).as_bytes()) else {
            panic!("{proof} proves no formula")
        };
        let (words, formula) = (statement.family.words(), formula.trim_matches('"'));
        assert_eq!(statement.family.to_string(), family);
        assert_eq!(statement.to_string(), format!("{game}/{initiator} on {words} is {formula}"));
        assert!(page.contains(&format!("[{formula}](../results/{proof})")), "docs/formulas.md lacks {proof}");
        statement
    };
    table.lines().skip(1).map(row).collect()
}

/// With its theorems and tables the solver settles trees. On other graphs it is heard as far as it gets in a moment.
fn confirm_large(statement: &FamilyBounds, m: usize, graph: &Graph) {
    let game = game_of(statement);
    let has_table = graph.is_tree() && game.pattern.order() <= 3;
    let budget = if has_table { Budget::default() } else { Budget::default().with_timeout(Duration::from_millis(80)) };
    let Bounds { lower, upper } = Solver::new(graph, &game, &budget).value().into();
    let (least, most) = (statement.lower.at(m as u64).unwrap(), statement.upper.at(m as u64).unwrap());
    assert!(least <= upper as i128 && lower as i128 <= most, "{lower} to {upper} at m = {m}, against: {statement}");
}

#[test]
fn every_committed_formula_is_proved_and_agrees_with_the_solver() {
    for statement in committed() {
        let (family, series) = (&statement.family, statement.family.to_string().parse::<Series>().unwrap());
        let sizes = |order| (series.least()..).take_while(move |&m| family.order(m) <= order);
        sizes(28).for_each(|m| confirm_at(&statement, m, &series.at(m).unwrap()));
        let largest = sizes(1024).last().unwrap();
        confirm_large(&statement, largest, &series.at(largest).unwrap());
    }
}
