//! Random graphs survive being written and read, and damaged files never cause a panic.

use fastrand::Rng;
use matcher_graph::Graph;

use crate::read;

fn random_graph(rng: &mut Rng, order: usize) -> Graph {
    let density = rng.f64().powi(2);
    Graph::from_edges(order, pairs(order).filter(|_| rng.f64() < density))
}

fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(|v| (0..v).map(move |u| (u, v)))
}

fn bits(number: usize, width: usize) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |bit| number >> bit & 1 == 1)
}

/// The order and then `body`, a bit at a time as the specification has it.
fn printable(order: usize, body: Vec<bool>) -> String {
    let order = if order < 63 { bits(order, 6) } else { bits(63 << 18 | order, 24) };
    let all: Vec<bool> = order.chain(body).collect();
    let six = |chunk: &[bool]| (0..6).fold(0, |sum, bit| 2 * sum + u8::from(chunk.get(bit) == Some(&true)));
    all.chunks(6).map(|chunk| char::from(63 + six(chunk))).collect()
}

fn graph6(graph: &Graph) -> String {
    printable(graph.order(), pairs(graph.order()).map(|(u, v)| graph.has_edge(u, v)).collect())
}

fn sparse6(graph: &Graph) -> String {
    let order = graph.order();
    let width = (0..).find(|width| 1 << width >= order).unwrap();
    let (mut body, mut current) = (Vec::new(), 0);
    for (u, v) in pairs(order).filter(|&(u, v)| graph.has_edge(u, v)) {
        if v > current + 1 {
            body.extend(bits(1 << width | v, width + 1));
        }
        body.extend(bits(usize::from(v == current + 1) << width | u, width + 1));
        current = v;
    }
    let end = body.len().next_multiple_of(6);
    if order == 1 << width && current + 2 == order && end - body.len() > width {
        body.push(false);
    }
    body.resize(end, true);
    format!(":{}", printable(order, body))
}

/// `graph` in every format that keeps isolated vertices, or in every format if there are none.
fn writings(graph: &Graph) -> Vec<(&'static str, String)> {
    let join = |parts: &mut dyn Iterator<Item = String>, between| parts.collect::<Vec<_>>().join(between);
    let vertices = |each: &dyn Fn(usize) -> String, between| join(&mut (0..graph.order()).map(each), between);
    let edges = |each: fn(usize, usize) -> String, between| join(&mut graph.edges().map(|(u, v)| each(u, v)), between);
    let row = |u, between| vertices(&|v| u8::from(graph.has_edge(u, v)).to_string(), between);
    let neighbours = |u| join(&mut graph.neighbours(u).map(|v| v.to_string()), " ");
    let mut writings = vec![
        ("graph6", graph6(graph)),
        ("sparse6", sparse6(graph) + "\n"),
        ("adjlist", vertices(&|u| format!("{u} {}", neighbours(u)), "\n")),
        ("lst", vertices(&|u| format!("{u}: {}", neighbours(u)), "\n")),
        ("mat", vertices(&|u| row(u, " "), "\n")),
        (
            "csv",
            format!(
                ",{}\n{}",
                vertices(&|v| format!("v{v}"), ","),
                vertices(&|u| format!("v{u},{}", row(u, ",")), "\n")
            ),
        ),
        (
            "dimacs",
            format!(
                "p edge {} {}\n{}",
                graph.order(),
                graph.size(),
                edges(|u, v| format!("e {} {}", u + 1, v + 1), "\n")
            ),
        ),
        (
            "showg",
            format!("Graph 1, order {}.\n{}", graph.order(), vertices(&|u| format!("{u} : {};", neighbours(u)), "\n")),
        ),
        (
            "mtx",
            format!(
                "%%MatrixMarket matrix coordinate pattern symmetric\n{0} {0} {1}\n{2}",
                graph.order(),
                graph.size(),
                edges(|u, v| format!("{} {}", v + 1, u + 1), "\n")
            ),
        ),
        (
            "graphml",
            format!(
                "<graphml><graph>{}{}</graph></graphml>",
                vertices(&|v| format!("<node id='v{v}'/>"), "\n"),
                edges(|u, v| format!("<edge source='v{u}' target='v{v}'/>"), "\n")
            ),
        ),
        (
            "json",
            format!(
                r#"{{"nodes": [{}], "links": [{}]}}"#,
                vertices(&|v| format!(r#"{{"id": {v}}}"#), ",\n"),
                edges(|u, v| format!(r#"{{"source": {u}, "target": {v}}}"#), ",\n")
            ),
        ),
    ];
    if graph.order() > 2 {
        writings.push(("tsv", vertices(&|u| row(u, "\t"), "\n")));
        writings.push(("csv", vertices(&|v| v.to_string(), ",") + "\n" + &vertices(&|u| row(u, ","), "\n")));
    }
    if (0..graph.order()).all(|vertex| graph.degree(vertex) > 0) {
        writings.push(("edgelist", edges(|u, v| format!("{u} {v} {{}}"), "\n")));
        writings.push(("csv", edges(|u, v| format!("{u},{v}"), "\n")));
        writings.push(("csv", "from;to\n".to_owned() + &edges(|u, v| format!("{v};{u}"), "\n")));
    }
    writings
}

#[test]
fn graph6_agrees_with_its_specification_at_every_width() {
    let mut rng = Rng::with_seed(1);
    for order in (0..=135).chain([191, 192, 193, 1023, 1024]) {
        let graph = random_graph(&mut rng, order);
        assert_eq!(graph.to_graph6(), graph6(&graph));
        assert_eq!(Graph::from_graph6(graph6(&graph)).as_ref(), Ok(&graph));
        assert_eq!(Graph::from_graph6(sparse6(&graph)), Ok(graph));
    }
}

#[test]
fn every_format_round_trips() {
    let mut rng = Rng::with_seed(2);
    for order in (1..=9).cycle().take(450).chain([16, 17, 30, 50, 51, 70]) {
        let graph = random_graph(&mut rng, order);
        for (format, text) in writings(&graph) {
            let graphs = read(format, &text).map(|entries| entries.into_iter().map(|entry| entry.graph).collect());
            assert_eq!(graphs, Ok(vec![graph.clone()]), "{format}:\n{text}");
        }
    }
}

#[test]
fn damaged_input_never_panics() {
    let splinters =
        ["\n", "\r", "\"", ",", ";", ":", " ", "#", "é", "\u{feff}", "~", "(", "{", "[", "<", "-", "99999", "0"];
    let (mut rng, mut refused) = (Rng::with_seed(3), 0);
    for order in (1..=6).cycle().take(1500) {
        for (format, text) in writings(&random_graph(&mut rng, order)) {
            let mut bytes = text.into_bytes();
            for _ in 0..rng.usize(1..4) {
                let start = rng.usize(..=bytes.len());
                let end = bytes.len().min(start + [0, 1, 3, 999][rng.usize(..4)]);
                let patch = [vec![], vec![rng.u8(..)], rng.choice(splinters).unwrap().into()];
                bytes.splice(start..end, rng.choice(patch).unwrap());
            }
            refused += usize::from(read(format, bytes).is_err());
        }
    }
    assert!(refused > 5_000, "only {refused} damaged files were refused");
}
