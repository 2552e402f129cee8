//! The flags that ask for a proof about a whole family.

use anyhow::{Context, Result};
use itertools::Itertools;
use matcher_core::Game;
use matcher_families::Family;
use matcher_graph::Graph;
use matcher_prover::{Construction, ProveError, Task, classes, construction};

#[derive(clap::Args)]
#[command(next_help_heading = "A formula for every size")]
pub struct FamilyArgs {
    /// A family with its size left out or written m, such as prism, grid:3xm or path-power:mx2; or tree or mop
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with_all = ["rows", "side", "slope"])]
    pub family: Vec<String>,
    /// A family of your own: m copies of this graph in a row
    #[arg(long, value_name = "GRAPH6", requires = "links", conflicts_with_all = ["rows", "side", "slope"])]
    cell: Option<String>,
    /// The edges from each copy to the next: 1-0 joins its vertex 1 to the next one's vertex 0
    #[arg(long, value_name = "0-0,1-1", value_delimiter = ',', value_parser = parse_link, requires = "cell")]
    links: Vec<(usize, usize)>,
    /// Link the last copy to the first as well
    #[arg(long, requires = "cell")]
    ring: bool,
}

impl FamilyArgs {
    pub fn is_given(&self) -> bool {
        !self.family.is_empty() || self.cell.is_some()
    }

    /// Each game on each family. One to which no method applies goes to `give_up`.
    pub fn tasks(&self, games: &[Game], mut give_up: impl FnMut(&str, ProveError)) -> Result<Vec<Task>> {
        let mut tasks = Vec::new();
        let formulas = |family: Construction| games.iter().map(move |game| Task::Formula(family.clone(), game.clone()));
        let tables = |family: classes::Family| games.iter().map(move |game| Task::Table(family, game.clone()));
        for name in &self.family {
            match name.parse() {
                Ok(Family::Tree) => tasks.extend(tables(classes::Family::Tree)),
                Ok(Family::Mop) => tasks.extend(tables(classes::Family::Mop)),
                _ => match construction(&name.parse().with_context(|| format!("--family {name}"))?) {
                    Ok(family) => tasks.extend(formulas(family)),
                    Err(reason) => give_up(name, reason),
                },
            }
        }
        if let Some(cell) = &self.cell {
            let graph = Graph::from_graph6(cell).with_context(|| format!("--cell {cell}"))?;
            let context = || format!("--cell {cell}, of order {}", graph.order());
            tasks.extend(formulas(Construction::periodic(&graph, &self.links, self.ring).with_context(context)?));
        }
        Ok(tasks.into_iter().unique_by(Task::name).collect())
    }
}

fn parse_link(text: &str) -> Result<(usize, usize), &'static str> {
    let link = text.split_once('-').and_then(|(u, v)| u.trim().parse().ok().zip(v.trim().parse().ok()));
    link.ok_or("give pairs of the cell's vertices, such as 0-0,1-1,1-0")
}
