use itertools::Itertools;
use matcher_figures::{Drawing, Round, to_svg, to_tikz};
use matcher_graph::Graph;
use roxmltree::Document;

use crate::{AWKWARD, elements, number, texts};

pub fn path(order: usize) -> Graph {
    Graph::from_edges(order, (0..order).tuple_windows())
}

/// Two rounds on the path of 8 vertices, which strand 3 and 7.
pub fn game() -> Drawing {
    let line =
        vec![Round { opening: 5, edges: vec![(5, 4), (5, 6)] }, Round { opening: 0, edges: vec![(0, 1), (1, 2)] }];
    Drawing { line: Some(line), ..Drawing::new(path(8)) }
}

#[test]
fn each_round_shows_its_copy_its_opening_and_its_number() {
    let svg = to_svg(&[game()]);
    let svg = Document::parse(&svg).unwrap();
    let describe = |step: roxmltree::Node| {
        let marks = step.children().filter(|node| node.is_element() && !node.has_tag_name("g")).tuples();
        let describe = |(shape, text): (roxmltree::Node, roxmltree::Node)| match shape.attribute("fill").unwrap() {
            "#000" => format!("#{}", text.text().unwrap()),
            "#DDD" => format!("grey {}", text.text().unwrap()),
            _ if shape.has_attribute("rx") => format!("({})", text.text().unwrap()),
            _ => format!("[{}]", text.text().unwrap()),
        };
        (marks.map(describe).join(" "), step.descendants().filter(|node| node.has_tag_name("path")).count())
    };
    let steps = elements(&svg, "g").filter(|node| node.has_attribute("class")).map(describe).collect_vec();
    assert_eq!(steps, [("(4) [5] (6) #1".into(), 2), ("[0] (1) (2) #2".into(), 2), ("grey 3 grey 7".into(), 0)]);
}

#[test]
fn a_copy_has_the_patterns_edges_with_a_root_at_the_opening() {
    let triangle = Graph::from_edges(3, [(0, 1), (1, 2), (0, 2)]);
    let edges = |graph: &Graph, roots: &[usize], opening| {
        Some(Round::of_copy(graph, &path(3), roots, opening, &[0, 1, 2])?.edges)
    };
    assert_eq!(edges(&triangle, &[1], 2), Some(vec![(0, 2), (2, 1)]));
    assert_eq!(edges(&triangle, &[0, 2], 1), Some(vec![(0, 2), (2, 1)]));
    assert_eq!(edges(&path(3), &[0, 2], 1), None);
}

#[test]
fn names_stay_text() {
    let mut drawing = Drawing::new(path(5));
    drawing.labels = AWKWARD.into_iter().chain(["\0\u{FFFF}\n"]).map(String::from).collect();
    drawing.caption = AWKWARD[0].to_owned();
    let svg = to_svg(std::slice::from_ref(&drawing));
    assert_eq!(texts(&Document::parse(&svg).unwrap()), [&AWKWARD[..], &["\u{FFFD}\u{FFFD} ", AWKWARD[0]]].concat());

    let tikz = to_tikz(&[drawing]);
    let nodes = tikz.lines().filter(|line| line.contains(r"\node")).collect_vec();
    assert_eq!(nodes.len(), 6);
    assert!(
        nodes.iter().all(|node| !node.contains(['$', '_', '^', '%', '#', '~', '&', '\0']) && !node.contains(r"\input"))
    );
}

#[test]
fn nothing_on_a_sheet_overlaps_or_is_cut_off() {
    let wheel = Graph::from_edges(9, (1..9).flat_map(|v| [(0, v), (v, v % 8 + 1)]));
    let named = Drawing { labels: (0..9).map(|v| "Wm".repeat(3 * v)).collect(), ..Drawing::new(wheel) };
    let sheet = (0..12).map(|order| Drawing::new(path(order).disjoint_union(&Graph::edgeless(order))));
    let svg = to_svg(&sheet.chain([named]).collect_vec());
    let svg = Document::parse(&svg).unwrap();
    let span = |node, start, length| (number(node, start), number(node, start) + number(node, length));
    let boxes = elements(&svg, "rect").map(|node| [span(node, "x", "width"), span(node, "y", "height")]).collect_vec();
    let (page, vertices) = boxes.split_first().unwrap();
    assert_eq!(vertices.len(), 2 * 66 + 9);
    assert!(
        vertices.iter().all(|vertex| (0..2).all(|axis| page[axis].0 < vertex[axis].0 && vertex[axis].1 < page[axis].1))
    );
    for [a, b] in vertices.iter().array_combinations() {
        assert!((0..2).any(|axis| a[axis].1 < b[axis].0 || b[axis].1 < a[axis].0), "{a:?} meets {b:?}");
    }
}

#[test]
fn labels_print_at_seven_points_and_a_long_name_stretches_nothing() {
    let page_width = |drawing: &Drawing| {
        number(Document::parse(&to_svg(std::slice::from_ref(drawing))).unwrap().root_element(), "width")
    };
    let mut drawing = Drawing::new(matcher_families::caterpillar(20));
    let width = page_width(&drawing);
    assert!(11.0 * (16.0 / 2.54 * 72.0) / width >= 7.0, "{width}");
    drawing.labels[7] = "Wolfeschlegelsteinhausenbergerdorff".to_owned();
    assert_eq!(page_width(&drawing), width);
    assert!(to_svg(&[drawing]).contains(">*1 = Wolfeschlegelsteinhausenbergerdorff<"));
}
