//! Trains the network for one game, and prints its weights. Every run gives the same ones.
//!
//! ```sh
//! cargo run --release -p matcher-policy --example train star max > weights.txt
//! mv weights.txt crates/policy/weights/star-max.txt
//! ```

mod lessons;

use std::error::Error;

use fastrand::Rng;
use lessons::Lesson;
use matcher_core::Game;
use matcher_policy::{CHANNELS, LAYERS, LEAK, Network, Trace, add_scaled};

const LESSONS: usize = 20_000;
const HELD_OUT: usize = 2_000;
const STEPS: usize = 30_000;
const LESSONS_PER_STEP: usize = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let [pattern, initiator] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give a pattern and an initiator".into());
    };
    let (game, mut rng) = (Game::new(pattern.parse()?, initiator.parse()?), Rng::with_seed(1));
    let lessons: Vec<_> = (0..HELD_OUT + LESSONS).map(|_| Lesson::draw(&game, &mut rng)).collect();
    let (held_out, lessons) = lessons.split_at(HELD_OUT);
    let network = train(lessons, &mut rng);
    print!("{network}");

    let missed = |merits: &dyn Fn(&Lesson) -> Vec<f32>| {
        let misses = |lesson: &&Lesson| {
            let (merits, openings) = (merits(lesson), lesson.best | lesson.worse);
            openings.iter().max_by(|&u, &v| merits[u].total_cmp(&merits[v])).is_some_and(|v| lesson.worse.contains(v))
        };
        held_out.iter().filter(misses).count()
    };
    let by_network = missed(&|lesson| run(&network, lesson).merits().collect());
    let by_degree = missed(&|Lesson { graph, .. }| (0..graph.order()).map(|v| -(graph.degree(v) as f32)).collect());
    eprintln!("{game}: of {HELD_OUT} new positions, the network misses {by_network}, and least degree {by_degree}");
    Ok(())
}

fn run(network: &Network, Lesson { graph, .. }: &Lesson) -> Trace {
    let mut trace = Trace::default();
    network.run(|vertex| graph.neighbourhood::<1>(vertex), graph.vertices().resize(), &mut trace);
    trace
}

/// Adam, with a little decay of the weights, and a rate that falls to nothing.
fn train(lessons: &[Lesson], rng: &mut Rng) -> Network {
    let (mut network, mut means, mut squares) = (Network::default(), Network::default(), Network::default());
    network.weights().for_each(|weight| *weight = 0.5 * (rng.f32() - 0.5));
    for step in 0..STEPS {
        let mut gradient = Network::default();
        (0..LESSONS_PER_STEP).for_each(|_| learn(&network, &lessons[rng.usize(..lessons.len())], &mut gradient));
        let rate = 0.008 * (1.0 - step as f32 / STEPS as f32) * (step as f32 / 300.0).min(1.0);
        let moments = means.weights().zip(squares.weights());
        for ((weight, &mut slope), (mean, square)) in network.weights().zip(gradient.weights()).zip(moments) {
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope;
            *weight -= rate * (*mean / (square.sqrt() + 1e-6) + 0.02 * *weight);
        }
    }
    network
}

/// Adds to `gradient` that of the logistic loss on each pair of a best and a worse opening.
fn learn(network: &Network, lesson: &Lesson, gradient: &mut Network) {
    let trace = run(network, lesson);
    let merits: Vec<_> = trace.merits().collect();
    let mut slopes = vec![[0.0; CHANNELS]; merits.len()];
    let pairs = (lesson.best.len() * lesson.worse.len()) as f32;
    for (best, worse) in lesson.best.iter().flat_map(|best| lesson.worse.iter().map(move |worse| (best, worse))) {
        let regret = 1.0 / (1.0 + libm::expf(merits[best] - merits[worse])) / pairs;
        for (vertex, slope) in [(best, -regret), (worse, regret)] {
            slopes[vertex][0] += slope;
            slopes[vertex][1] -= slope;
        }
    }
    for depth in (0..LAYERS).rev() {
        let mut earlier = vec![[[0.0; CHANNELS]; 2]; merits.len()];
        for (vertex, slope) in slopes.iter_mut().enumerate() {
            let outputs = trace.signals[depth + 1][vertex][0];
            slope.iter_mut().zip(outputs).for_each(|(slope, output)| *slope *= if output > 0.0 { 1.0 } else { LEAK });
            for (side, inputs) in trace.signals[depth][vertex].iter().enumerate() {
                for (channel, &input) in inputs.iter().enumerate() {
                    add_scaled(&mut gradient.layers[depth][side][channel], input, slope);
                    let weights = &network.layers[depth][side][channel];
                    earlier[vertex][side][channel] = weights.iter().zip(&*slope).map(|(a, b)| a * b).sum();
                }
            }
        }
        slopes = earlier.iter().map(|[own, _]| *own).collect();
        for &(one, other) in &trace.edges {
            add_scaled(&mut slopes[one], 1.0, &earlier[other][1]);
            add_scaled(&mut slopes[other], 1.0, &earlier[one][1]);
        }
    }
    for (&row, slope) in trace.rows.iter().zip(&slopes) {
        add_scaled(&mut gradient.by_degree[row], 1.0, slope);
    }
}
