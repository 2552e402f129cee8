//! Tables of classes.

use itertools::Itertools;
use matcher_checker::classes::{Family, Grammar, Measure, Table};
use matcher_core::{Budget, Game, Solver, Unfinished};
use matcher_prover::classes::{Model, models};
use matcher_symmetry::Symmetry;

use crate::Diagram;
use crate::diagram::rounds;
use crate::explain::painter::{Allowance, Painter};
use crate::explain::{Analysis, Section};

/// Over this many classes, the ways to join two of them are too many to read.
const MOST_JOINS: usize = 64;

/// What the parts of a grammar are called, and its rules. Each has one that starts, one that extends and one that ends.
pub(super) struct Words {
    part: &'static str,
    start: &'static str,
    extend: &'static str,
    end: &'static str,
}

pub(super) const COLUMNS: Words = Words {
    part: "A part is all that lies to the left of a cut, with the terminals t0, t1, … at which the rest is attached.",
    start: "The first columns, whole, are",
    extend: "with one more whole column",
    end: "with the last columns",
};

impl From<Family> for Words {
    fn from(family: Family) -> Self {
        match family {
            Family::Tree => Self {
                part: "A part is a tree with a root, t0, at which the rest is attached.",
                start: "A lone root is",
                extend: "with a tree of each class in turn hung from its root",
                end: "as a whole tree",
            },
            Family::Mop => Self {
                part: "A part is all that lies on one side of an edge t0 t1, without that edge.",
                start: "An empty side is",
                extend: "on one side of a triangle, with each class in turn on the next",
                end: "closed to a whole graph in the same way",
            },
        }
    }
}

pub(super) fn section(
    table: &Table,
    grammar: &Grammar,
    words: &Words,
    budget: &Budget,
    allowance: &Allowance,
) -> Result<Section, Unfinished> {
    let game: Game = format!("{}/{}", table.game, table.initiator).parse().expect("the checker has read this game");
    let models = models(grammar, table);
    let analysis = |model: &Model| {
        let mut analysis = played_alone(model, &game, budget, allowance)?;
        for (rule, words) in [(1, words.extend), (2, words.end)] {
            let (all, is_join) = (grammar.rules()[rule].all(), grammar.rules()[rule].parts.len() == 2);
            let outcome = |parts: &[usize]| match (rule, table.step(grammar, rule, all, parts), table.measure) {
                (1, (class, 0), _) => format!("class {class}"),
                (1, (class, gain), _) => format!("class {class} ({gain:+})"),
                (_, (_, gain), Measure::Value) => format!("{gain:+}"),
                (_, (_, gain), Measure::Perfect) => if gain == 1 { "perfect" } else { "not" }.to_owned(),
            };
            let outcomes = match is_join {
                false => outcome(&[model.class]),
                true if models.len() > MOST_JOINS => continue,
                true => models.iter().map(|other| outcome(&[model.class, other.class])).join(", "),
            };
            analysis.cases.push((format!("{words}: {outcomes}"), None));
        }
        Ok(analysis)
    };
    let meaning = match table.measure {
        Measure::Value => {
            "Parts of one class play alike in every surrounding, but for their gains. The value is the sum of the gains."
        }
        Measure::Perfect => "Parts of one class make the same surroundings perfect.",
    };
    let (class, gain) = table.step(grammar, 0, grammar.rules()[0].all(), &[]);
    let start = format!("{} in class {class}, with a gain of {gain}.", words.start);
    let notes = [
        words.part,
        meaning,
        &start,
        "Each class is shown by a smallest part, with best play on it alone, up to symmetry.",
    ];
    Ok(Section {
        heading: format!("{} classes give {}.", models.len(), table.scored()),
        notes: notes.map(String::from).into(),
        positions: models.iter().map(analysis).try_collect()?,
    })
}

fn played_alone(model: &Model, game: &Game, budget: &Budget, allowance: &Allowance) -> Result<Analysis, Unfinished> {
    let Model { class, graph, terminals, gains } = model;
    let name = |vertex: usize| if vertex < *terminals { format!("t{vertex}") } else { vertex.to_string() };
    let names = (0..graph.order()).map(name).collect_vec();
    let edges = graph.edges().map(|(u, v)| format!("{}–{}", names[u], names[v])).join(" ");
    let diagram = Diagram::new(graph.clone(), Some(&names));
    let painter = Painter::new(&diagram, &game.pattern, allowance);

    let colours = (0..graph.order()).map(|vertex| vertex.min(*terminals)).collect_vec();
    let (orbits, all) = (Symmetry::of_coloured(graph, &colours).orbits, graph.vertices());
    let (mut solver, mut cases) = (Solver::new(graph, game, budget), Vec::new());
    for opening in all.iter().filter(|&vertex| orbits[vertex] == vertex) {
        if let Some(copy) = solver.best_reply(all, opening)? {
            let sequel = format!("{} in all", rounds(solver.reply_value(all, copy)?));
            cases.push(painter.case(all, opening, copy, &sequel));
        }
    }
    Ok(Analysis {
        heading: format!("Class {class}: this part has gained {gains}, and alone lasts {}:", rounds(solver.value()?)),
        sketch: vec![if edges.is_empty() { "no edges".to_owned() } else { edges }],
        picture: if cases.is_empty() { painter.position(all) } else { None },
        cases,
    })
}
