//! A drawing as marks at places, in pixels: everything that SVG and TikZ have in common.

use itertools::Itertools;

use super::labels::Labels;
use super::{Drawing, Round};
use crate::geometry::{Curve, Frame, Point, cheapest, least, point, shelve};
use crate::layout::Layout;
use crate::markup::{Colour, PALETTE, text_width};

/// The height of a vertex.
pub const VERTEX: f64 = 22.0;
/// The height of a round's number.
pub const BADGE: f64 = 15.0;

/// How a node looks. Shape and outline tell the kinds apart without colour.
#[derive(Clone, Copy)]
pub enum Look {
    Plain,
    Opening(Colour),
    Taken(Colour),
    Stranded,
    Removed,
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

    pub fn size(self, text: &str) -> Point {
        let height = if matches!(self, Self::Badge | Self::Caption) { BADGE } else { VERTEX };
        point(height.max(text_width(text, self.font_size()) + 0.3 * height), height)
    }
}

pub struct Node {
    pub at: Point,
    pub look: Look,
    pub text: String,
}

impl Node {
    pub fn size(&self) -> Point {
        self.look.size(&self.text)
    }
}

/// How edges look.
#[derive(Clone, Copy, Default)]
pub enum Stroke {
    #[default]
    Plain,
    Copy(Colour),
    Removed,
}

/// Edges, then nodes on top of them.
#[derive(Default)]
pub struct Layer {
    /// Whether this is a round or the end of a game, which a page can hide.
    pub is_step: bool,
    pub stroke: Stroke,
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
        let captioned = |drawing: &Drawing| {
            Self::of(drawing, drawing.line.is_none() || !drawing.is_over).above(Self::caption(&drawing.caption), 10.0)
        };
        let scenes = drawings.iter().map(captioned).collect_vec();
        let shifts = shelve(&scenes.iter().map(Self::frame).collect_vec(), 46.0, 740.0);
        scenes.into_iter().zip(shifts).for_each(|(scene, shift)| sheet.add(scene, shift));
        let games = drawings.iter().filter(|drawing| drawing.legend && drawing.line.is_some()).collect_vec();
        if games.is_empty() { sheet } else { sheet.above(Self::key(&games), 16.0) }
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
        let layout = drawing.layout.clone().unwrap_or_else(|| Layout::of(&drawing.graph).into());
        let Labels { unit, texts, notes } = Labels::fit(&drawing.labels, &layout);
        let node = |vertex: usize, look| Node { at: layout.vertices[vertex] * unit, look, text: texts[vertex].clone() };
        let edge = |(u, v)| Some(layout.edge(u, v)?.map(|at| at * unit));
        let curves = |removed: bool| {
            let is_removed = |(u, v): (usize, usize)| drawing.removed.contains(u) || drawing.removed.contains(v);
            let edges = layout.edges.iter().filter(|&&(ends, _)| is_removed(ends) == removed);
            edges.map(|(_, curve)| curve.map(|at| at * unit)).collect()
        };

        let removed = Layer { stroke: Stroke::Removed, edges: curves(true), ..Layer::default() };
        let look = |vertex| if drawing.removed.contains(vertex) { Look::Removed } else { Look::Plain };
        let nodes = (0..drawing.graph.order()).map(|vertex| node(vertex, look(vertex))).collect();
        let mut base = Layer { edges: curves(false), nodes, ..Layer::default() };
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
                steps.push(Layer { is_step: true, stroke: Stroke::Copy(colour), edges, nodes });
            }
            let nodes =
                drawing.stranded().filter(|_| drawing.is_over).map(|vertex| node(vertex, Look::Stranded)).collect();
            steps.push(Layer { is_step: true, nodes, ..Layer::default() });
        }
        base.nodes.retain(|node| plain || matches!(node.look, Look::Removed));
        let removed = (!removed.edges.is_empty()).then_some(removed);
        let graph = Self { title: String::new(), layers: removed.into_iter().chain([base]).chain(steps).collect() };
        notes.iter().fold(graph, |scene, note| scene.above(Self::caption(note), 6.0))
    }

    fn caption(text: &str) -> Self {
        Self::of_nodes((!text.is_empty()).then(|| Node {
            at: Point::default(),
            look: Look::Caption,
            text: text.into(),
        }))
    }

    fn key(games: &[&Drawing]) -> Self {
        let entries = [
            (Look::Badge, "1", "round"),
            (Look::Opening(PALETTE[0]), "", "opening"),
            (Look::Taken(PALETTE[0]), "", "reply"),
        ];
        let stranded = games.iter().any(|game| game.is_over).then_some((Look::Stranded, "", "stranded"));
        let removed = games.iter().any(|game| !game.removed.is_empty()).then_some((Look::Removed, "", "removed"));
        let entries = entries.into_iter().chain(stranded).chain(removed);
        let mut x = 0.0;
        let mut place = |look, text: &str, gap: f64| {
            let node = Node { at: Point::default(), look, text: text.into() };
            x += gap + node.size().x;
            Node { at: point(x - node.size().x / 2.0, 0.0), ..node }
        };
        Self::of_nodes(
            entries.flat_map(|(look, text, name)| [place(look, text, 14.0), place(Look::Caption, name, 3.0)]),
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
