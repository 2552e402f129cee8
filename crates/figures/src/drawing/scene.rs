//! A drawing as marks at places, in pixels: everything that SVG and TikZ have in common.

use itertools::Itertools;

use super::{Drawing, Round};
use crate::geometry::{Curve, Frame, Point, cheapest, least, point, shelve};
use crate::layout::{Layout, SPACING};
use crate::markup::{Colour, PALETTE, text_width};

/// The length of a typical edge, unless long labels need more.
const UNIT: f64 = 54.0;
/// The height of a vertex.
pub const VERTEX: f64 = 22.0;
/// The height of a round's number.
pub const BADGE: f64 = 15.0;
const LONGEST_LABEL: usize = 40;

/// How a node looks. Shape and outline tell the kinds apart without colour.
#[derive(Clone, Copy)]
pub enum Look {
    Plain,
    Opening(Colour),
    Taken(Colour),
    Stranded,
    Badge,
    Caption,
}

impl Look {
    pub fn font_size(self) -> f64 {
        match self {
            Self::Badge => 10.0,
            Self::Caption => 13.0,
            _ => 11.0,
        }
    }
}

pub struct Node {
    pub at: Point,
    pub look: Look,
    pub text: String,
}

impl Node {
    pub fn size(&self) -> Point {
        let height = if matches!(self.look, Look::Badge | Look::Caption) { BADGE } else { VERTEX };
        point(height.max(text_width(&self.text, self.look.font_size()) + 0.3 * height), height)
    }
}

/// Edges, then nodes on top of them.
#[derive(Default)]
pub struct Layer {
    /// Whether this is a round or the end of a game, which a page can hide.
    pub is_step: bool,
    /// The colour of a copy's edges; `None` for plain ones.
    pub colour: Option<Colour>,
    pub edges: Vec<Curve>,
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Scene {
    pub title: String,
    pub layers: Vec<Layer>,
}

impl Scene {
    pub fn sheet(drawings: &[Drawing]) -> Self {
        let mut sheet = Self { title: drawings.iter().map(title).join("; "), layers: Vec::new() };
        let captioned =
            |drawing| Self::of(drawing, drawing.line.is_none()).above(Self::caption(&drawing.caption), 10.0);
        let scenes = drawings.iter().map(captioned).collect_vec();
        let shifts = shelve(&scenes.iter().map(Self::frame).collect_vec(), 46.0, 860.0);
        scenes.into_iter().zip(shifts).for_each(|(scene, shift)| sheet.add(scene, shift));
        if drawings.iter().any(|drawing| drawing.line.is_some()) { sheet.above(Self::key(), 16.0) } else { sheet }
    }

    pub fn stepped(drawing: &Drawing) -> Self {
        Self { title: title(drawing), ..Self::of(drawing, true) }
    }

    /// The smallest frame that holds every mark.
    pub fn frame(&self) -> Frame {
        let nodes = self.layers.iter().flat_map(|layer| &layer.nodes);
        let edges = self.layers.iter().flat_map(|layer| &layer.edges).filter(|edge| edge.control.is_some());
        let corners = nodes.flat_map(|node| [node.at - node.size() * 0.5, node.at + node.size() * 0.5]);
        Frame::around(corners.chain(edges.flat_map(|edge| [0.25, 0.5, 0.75].map(|t| edge.at(t)))))
    }

    /// The graph, with a layer of plain vertices if `plain`, and its game above that.
    fn of(drawing: &Drawing, plain: bool) -> Self {
        let (layout, vertices) = (Layout::of(&drawing.graph), 0..drawing.graph.order());
        let unplaced = |vertex: usize, look| Node {
            at: layout.vertices[vertex],
            look,
            text: drawing.labels.get(vertex).map_or(String::new(), |label| shortened(label)),
        };
        let widest = vertices.clone().map(|vertex| unplaced(vertex, Look::Plain).size().x).fold(0.0, f64::max);
        let unit = UNIT.max((widest + 9.0) / SPACING);
        let node = |vertex: usize, look| Node { at: layout.vertices[vertex] * unit, ..unplaced(vertex, look) };
        let edge = |(u, v)| Some(layout.edge(u, v)?.map(|at| at * unit));

        let edges = layout.edges.iter().map(|(_, curve)| curve.map(|at| at * unit)).collect();
        let mut base =
            Layer { edges, nodes: vertices.clone().map(|v| node(v, Look::Plain)).collect(), ..Layer::default() };
        let mut steps = Vec::new();
        if let Some(line) = &drawing.line {
            let mut badges = Vec::new();
            for (index, (round, colour)) in line.iter().zip(colours(drawing, line)).enumerate() {
                let look = |vertex| if vertex == round.opening { Look::Opening(colour) } else { Look::Taken(colour) };
                let mut nodes = round.vertices().map(|v| node(v, look(v))).collect_vec();
                // Where there are too many edges to see between, a badge avoids just the opening's own.
                let own =
                    drawing.graph.neighbours(round.opening).filter_map(|v| edge((round.opening, v))).collect_vec();
                let avoided = if base.edges.len() < 4096 { &base.edges } else { &own };
                badges.push(badge_place(&base.nodes, round.opening, avoided, &badges));
                nodes.push(Node { at: badges[index], look: Look::Badge, text: (index + 1).to_string() });
                let edges = round.edges.iter().copied().filter_map(edge).collect();
                steps.push(Layer { is_step: true, colour: Some(colour), edges, nodes });
            }
            let nodes = drawing.stranded().map(|vertex| node(vertex, Look::Stranded)).collect();
            steps.push(Layer { is_step: true, nodes, ..Layer::default() });
        }
        base.nodes.retain(|_| plain);
        Self { title: String::new(), layers: [base].into_iter().chain(steps).collect() }
    }

    fn caption(text: &str) -> Self {
        Self::of_nodes((!text.is_empty()).then(|| Node {
            at: Point::default(),
            look: Look::Caption,
            text: text.into(),
        }))
    }

    fn key() -> Self {
        let entries = [
            (Look::Badge, "1", "round"),
            (Look::Opening(PALETTE[0]), "", "opening"),
            (Look::Taken(PALETTE[0]), "", "reply"),
            (Look::Stranded, "", "stranded"),
        ];
        let mut x = 0.0;
        let mut place = |look, text: &str, gap: f64| {
            let node = Node { at: Point::default(), look, text: text.into() };
            x += gap + node.size().x;
            Node { at: point(x - node.size().x / 2.0, 0.0), ..node }
        };
        Self::of_nodes(
            entries
                .into_iter()
                .flat_map(|(look, text, name)| [place(look, text, 14.0), place(Look::Caption, name, 3.0)]),
        )
    }

    fn of_nodes(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self { title: String::new(), layers: vec![Layer { nodes: nodes.into_iter().collect(), ..Layer::default() }] }
    }

    /// This scene with `lower` centred under it.
    fn above(mut self, lower: Self, gap: f64) -> Self {
        let (top, bottom) = (self.frame(), lower.frame());
        let across = top.low.midpoint(top.high).x - bottom.low.midpoint(bottom.high).x;
        self.add(lower, point(across, top.high.y + gap - bottom.low.y));
        self
    }

    fn add(&mut self, other: Self, shift: Point) {
        for mut layer in other.layers.into_iter().filter(|layer| !layer.nodes.is_empty() || !layer.edges.is_empty()) {
            layer.edges.iter_mut().for_each(|edge| *edge = edge.map(|at| at + shift));
            layer.nodes.iter_mut().for_each(|node| node.at += shift);
            self.layers.push(layer);
        }
    }
}

fn title(drawing: &Drawing) -> String {
    match drawing.caption.as_str() {
        "" => format!("A graph of order {} and size {}", drawing.graph.order(), drawing.graph.size()),
        caption => caption.to_owned(),
    }
}

/// A label without its middle, if it is too long for a vertex.
fn shortened(label: &str) -> String {
    let letters = label.chars().collect_vec();
    if letters.len() <= LONGEST_LABEL {
        return label.to_owned();
    }
    letters[..LONGEST_LABEL / 2].iter().chain(&['…']).chain(&letters[letters.len() + 1 - LONGEST_LABEL / 2..]).collect()
}

/// The palette in turn, skipping a colour that a neighbouring copy already has.
fn colours(drawing: &Drawing, line: &[Round]) -> Vec<Colour> {
    let mut painted = vec![None; drawing.graph.order()];
    let choose = |(index, round): (usize, &Round)| {
        let members = round.vertices();
        let near = members.clone().flat_map(|vertex| drawing.graph.neighbours(vertex));
        let mut turns = (index..index + PALETTE.len()).map(|turn| PALETTE[turn % PALETTE.len()]);
        let free = turns.find(|&colour| near.clone().all(|vertex| painted[vertex] != Some(colour)));
        let colour = free.unwrap_or(PALETTE[index % PALETTE.len()]);
        members.for_each(|vertex| painted[vertex] = Some(colour));
        colour
    };
    line.iter().enumerate().map(choose).collect()
}

/// The place against the `opening`'s outline that is clearest of `vertices`, `edges` and other `badges`.
fn badge_place(vertices: &[Node], opening: usize, edges: &[Curve], badges: &[Point]) -> Point {
    let (centre, reach) = (vertices[opening].at, vertices[opening].size() * 0.5 + point(BADGE, BADGE) * 0.42);
    let corners =
        [(1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| point(x * reach.x, y * reach.y) * 0.9);
    let sides = [(0.0, -1.0), (0.0, 1.0), (1.0, 0.0), (-1.0, 0.0)].map(|(x, y)| point(x * reach.x, y * reach.y));
    let crowding = |&at: &Point| {
        let others = vertices.iter().map(|node| node.at).filter(|&other| other != centre).chain(badges.iter().copied());
        let marks = others.map(|other| (at - other).length() - VERTEX / 2.0);
        -least(marks.chain(edges.iter().map(|edge| edge.distance(at) + 2.0))).min(BADGE).round()
    };
    cheapest(corners.into_iter().chain(sides).map(|offset| centre + offset), crowding).expect("there are eight places")
}
