//! Writes the results and the pictures that `docs/trees-and-mops.md` shows. Its argument is the folder to write to.

use std::error::Error;
use std::f64::consts::PI;
use std::fs;
use std::path::PathBuf;

use itertools::{Itertools, iproduct};
use matcher_core::{Budget, Named};
use matcher_graph::Graph;
use matcher_prover::classes::{Census, Family, Form, Model, Theorem, maximise, models, prove, shipped_table, value_of};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    let write = |name: &str, text: String| fs::write(folder.join(name), text);
    let (four, six, budget) = (&Named::ALL[..4], &Named::ALL[..6], Budget::default());

    let (mut slopes, mut theorems) = ("first,second,slope,constant,equality,seed,piece,at\n".to_owned(), Vec::new());
    for (first, second) in iproduct!(six, six).filter(|(first, second)| first != second) {
        let terms = vec![(value_of(first.game()), 1), (value_of(second.game()), -1)];
        let best = maximise(&Form { terms, constant: 0 }, &budget)?;
        let trees = [&best.extreme, &best.growth.seed, &best.growth.piece].map(Graph::to_graph6).join(",");
        slopes += &format!("{first},{second},{},{},{trees},{}\n", best.slope, best.constant, best.growth.at);
        theorems.extend(best.proof.statement.theorems);
    }
    write("slopes.csv", slopes)?;
    write("slopes.json", prove(Family::Tree, &theorems, &budget)?.to_json())?;
    write("mop-peeling.json", prove(Family::Mop, &[Theorem::Peeling], &budget)?.to_json())?;

    let censuses: Vec<_> = four.iter().filter_map(|game| Census::of(game.game())).collect();
    let counts: Vec<_> = censuses.iter().map(Census::counts).collect();
    let rows = counts[0].iter().enumerate().step_by(3).take(20).map(|(row, (order, all, _))| {
        format!("{order},{all},{}\n", counts.iter().map(|counts| counts[row].2).join(","))
    });
    write("perfect-mops.csv", format!("order,mops,{}\n{}", four.iter().join(","), rows.format("")))?;
    let rates = [0, 1].map(|game| (four[game], censuses[game].growth()));
    let rates = rates.map(|(game, growth)| format!("{game},{growth:.4},{:.5}\n", growth / 4.0));
    write("growth.csv", format!("game,growth,share_ratio\n{}", rates.concat()))?;

    for (family, game) in four.iter().map(|game| (Family::Tree, game)).chain([(Family::Mop, &Named::StarMax)]) {
        let table = shipped_table(family, game.game()).ok_or("a table is missing")?;
        let name = format!("{family}-{game}.svg").replace('/', "-").to_lowercase();
        write(&name, gallery(&models(family.grammar(), &table)))?;
    }
    Ok(())
}

/// Each class's number and model, with the terminals hollow.
fn gallery(models: &[Model]) -> String {
    const CELL: f64 = 104.0;
    const COLUMNS: usize = 8;
    let (width, height) = (CELL * models.len().min(COLUMNS) as f64, CELL * models.len().div_ceil(COLUMNS) as f64);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='11'>\n<rect width='100%' height='100%' fill='white'/>\n"
    );
    for (index, Model { class, graph, terminals, .. }) in models.iter().enumerate() {
        let (left, top) = (CELL * (index % COLUMNS) as f64, CELL * (index / COLUMNS) as f64);
        let points = if *terminals == 1 { hanging(graph) } else { arch(graph) };
        let at = |vertex: usize| (left + 14.0 + 78.0 * points[vertex].0, top + 18.0 + 76.0 * points[vertex].1);
        let edges = graph.edges().chain((*terminals == 2).then_some((0, 1))).map(|(u, v)| (at(u), at(v)));
        let path = edges.map(|(u, v)| format!("M{:.1} {:.1}L{:.1} {:.1}", u.0, u.1, v.0, v.1)).join("");
        svg += &format!("<text x='{}' y='{}'>{class}</text><path d='{path}' stroke='#555'/>", left + 4.0, top + 14.0);
        for (vertex, (x, y)) in (0..graph.order()).map(at).enumerate() {
            let style = if vertex < *terminals { "r='3.5' fill='white' stroke='black'" } else { "r='2.2'" };
            svg += &format!("<circle cx='{x:.1}' cy='{y:.1}' {style}/>");
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}

/// Places a tree in the unit square, hanging from vertex 0, with a column for each leaf.
fn hanging(tree: &Graph) -> Vec<(f64, f64)> {
    fn place(tree: &Graph, vertex: usize, parent: usize, depth: f64, leaves: &mut f64, points: &mut [(f64, f64)]) {
        let first = *leaves;
        for child in tree.neighbours(vertex).filter(|&child| child != parent) {
            place(tree, child, vertex, depth + 1.0, leaves, points);
        }
        *leaves = leaves.max(first + 1.0);
        points[vertex] = (first.midpoint(*leaves), depth);
    }
    let (mut leaves, mut points) = (0.0, vec![(0.0, 0.0); tree.order()]);
    place(tree, 0, 0, 0.0, &mut leaves, &mut points);
    let depth = points.iter().fold(4.0, |most: f64, point| most.max(point.1));
    points.iter().map(|(x, y)| (0.5 + (x - leaves / 2.0) / leaves.max(4.0), y / depth)).collect()
}

/// Places a cap round a circle in the unit square, with the edge from vertex 0 to vertex 1 at the bottom.
fn arch(cap: &Graph) -> Vec<(f64, f64)> {
    let mop = Graph::from_edges(cap.order(), cap.edges().chain([(0, 1)]));
    // The cycle runs from 0 to 1, and then round the cap.
    let cycle = mop.outer_cycle().unwrap_or_else(|| vec![0, 1]);
    let turn = |place: usize| PI * (2.0 * place as f64 - 1.0) / cycle.len().max(3) as f64;
    let places = (0..cap.order()).filter_map(|vertex| cycle.iter().position(|&other| other == vertex));
    places.map(|place| (0.5 + 0.5 * turn(place).sin(), 0.5 + 0.5 * turn(place).cos())).collect()
}
