use fastrand::Rng;
use matcher_checker::{Certificate, Initiator, Regions, Rejection, Rule, Side, Step};
use matcher_core::oracle;
use matcher_graph::{Bits, Graph};

use crate::{any, game_of};

fn rule(rng: &mut Rng, order: usize, position: u32) -> Rule {
    let length = any(rng, &[0, 1, 2, 3, 3, 4, 6, 6, order]);
    let vertices = (0..length).map(|_| rng.u16(..=order as u16)).collect();
    match rng.usize(..6) {
        0 => Rule::Open(rng.u16(..=order as u16)),
        1 => Rule::Reply(vertices),
        2 => Rule::Cover(vertices),
        3 => Rule::Apart(vertices),
        4 => Rule::Map(vertices),
        _ => {
            // Mostly a partition, and now and then with a vertex missing or repeated.
            let mut regions = regions(rng, position);
            regions[0] ^= any(rng, &[0, 0, 0, 1]);
            Rule::Regions(regions.iter().map(|region| format!("{region:x}")).collect())
        }
    }
}

fn regions(rng: &mut Rng, position: u32) -> Vec<u32> {
    let mut regions = vec![0; rng.usize(1..=4)];
    for vertex in 0..32 {
        let index = rng.usize(..regions.len());
        regions[index] |= position & 1 << vertex;
    }
    regions
}

fn random_graph(rng: &mut Rng, order: usize, density: f64) -> Graph {
    let pairs = (0..order).flat_map(|v| (0..v).map(move |u| (u, v)));
    Graph::from_edges(order, pairs.filter(|_| rng.f64() < density))
}

#[test]
fn no_partition_into_regions_promises_too_many_rounds() {
    let (mut rng, mut exact) = (Rng::with_seed(4), 0);
    for _ in 0..600 {
        let (order, density) = (rng.usize(6..=13), 0.1 + 0.3 * rng.f64());
        let (graph, pattern) = (random_graph(&mut rng, order, density), any(&mut rng, &["star", "stripe", "unrooted"]));
        let value = oracle::value(&graph, &game_of(pattern, Initiator::Min)) as i64;
        let game = Regions::<1>::new(&graph, pattern).unwrap();
        for _ in 0..30 {
            let parts = regions(&mut rng, (1 << order) - 1);
            let worths = parts.iter().map(|&region| game.worth(Bits([region.into()]), Bits::below(order)));
            let rounds = game.rounds(worths.sum());
            assert!(rounds <= value, "{pattern} on {graph:?}, cut into {parts:x?}");
            exact += usize::from(parts.len() > 1 && rounds == value && value > 1);
        }
    }
    assert!(exact > 300, "{exact}");
}

fn steps(certificate: &mut Certificate, side: Side) -> &mut Vec<Step> {
    if side == Side::AtLeast { &mut certificate.at_least } else { &mut certificate.at_most }
}

#[test]
fn no_certificate_proves_anything_false() {
    let (mut rng, mut kept, mut accepted) = (Rng::with_seed(3), 0, 0);
    for _ in 0..400 {
        let (order, density) = (rng.usize(..=8), rng.f64());
        let graph = random_graph(&mut rng, order, density);
        let pattern = any(&mut rng, &["star", "stripe", "unrooted", "edge", "claw"]);
        let initiator = any(&mut rng, &[Initiator::Max, Initiator::Min]);
        let value_of = |set: u32| {
            let vertices: Vec<_> = (0..order).filter(|vertex| set >> vertex & 1 == 1).collect();
            oracle::value(&graph.induced(&vertices), &game_of(pattern, initiator)) as i64
        };
        let (format, graph6, game) = (Certificate::FORMATS[1].to_owned(), graph.to_graph6(), pattern.to_owned());
        let mut file =
            Certificate { format, graph6, game, initiator, value: 0, trees: None, at_least: vec![], at_most: vec![] };
        for side in [Side::AtLeast, Side::AtMost] {
            for _ in 0..any(&mut rng, &[0, 3, 100]) {
                let (set, bound) = (rng.u32(..1 << order) | rng.u32(..1 << order), rng.u16(..4));
                steps(&mut file, side).push(Step(format!("{set:x}"), bound, rule(&mut rng, order, set)));
                if let Err(Rejection::Step { .. }) = file.check() {
                    steps(&mut file, side).pop();
                } else {
                    assert!(side.implies(value_of(set), bound.into()), "{file:?}");
                    kept += 1;
                }
            }
        }
        for value in [0, 1, 2, 3, 4, u16::MAX] {
            if (Certificate { value, ..file.clone() }).check().is_ok() {
                assert_eq!(value_of(u32::MAX), i64::from(value), "{file:?}");
                accepted += 1;
            }
        }
    }
    assert!(kept > 1000 && accepted > 200, "{kept} steps, {accepted} files");
}
