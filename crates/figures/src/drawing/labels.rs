//! Chooses the scale of a drawing, so that its labels fit.

use itertools::Itertools;

use super::scene::{Look, VERTEX};
use crate::geometry::Point;
use crate::layout::{Layout, SPACING};

/// The length of a typical edge in pixels, unless the page needs less or the labels need more.
const UNIT: f64 = 54.0;
/// The least gap between two vertices.
const GAP: f64 = 7.0;
const LONGEST_LABEL: usize = 40;

pub struct Labels {
    /// Pixels to a unit of the layout.
    pub unit: f64,
    /// The text in each vertex.
    pub texts: Vec<String>,
    /// A line for each name that was too long for its place, and left a mark such as `*1` there.
    pub notes: Vec<String>,
}

impl Labels {
    /// The scale suits the usual names. One that is much longer stays only if it covers nothing.
    pub fn fit(labels: &[String], layout: &Layout) -> Self {
        let text = |vertex| labels.get(vertex).map_or(String::new(), |label: &String| shortened(label));
        let mut texts = (0..layout.vertices.len()).map(text).collect_vec();
        let mut widths = texts.iter().map(|text| Look::Plain.size(text).x).collect_vec();
        let sorted = widths.iter().copied().sorted_by(f64::total_cmp).collect_vec();
        let upper_quartile = sorted.get(sorted.len().saturating_sub(1) * 3 / 4).unwrap_or(&VERTEX);
        let usual = sorted.iter().copied().rfind(|&width| width <= 1.5 * upper_quartile).unwrap_or(VERTEX);

        let on_page = (VERTEX + GAP) / SPACING / layout.overflow();
        let unit = UNIT.min(on_page).max((usual + GAP) / SPACING);
        let mut notes = Vec::new();
        for vertex in 0..texts.len() {
            if widths[vertex] > usual && !has_room(layout, unit, &widths, vertex) {
                let mark = format!("*{}", notes.len() + 1);
                notes.push(format!("{mark} = {}", texts[vertex]));
                (texts[vertex], widths[vertex]) = (mark, usual);
            }
        }
        Self { unit, texts, notes }
    }
}

/// Whether the label of `vertex` clears the other labels and the others' edges.
fn has_room(layout: &Layout, unit: f64, widths: &[f64], vertex: usize) -> bool {
    let clears = |at: Point, width: f64, height: f64| {
        let offset = (at - layout.vertices[vertex]) * unit;
        2.0 * offset.x.abs() > widths[vertex] + width + GAP || 2.0 * offset.y.abs() > VERTEX + height + GAP
    };
    let mut others = (0..widths.len()).filter(|&other| other != vertex);
    let edges = layout.edges.iter().filter(|((u, v), _)| *u != vertex && *v != vertex);
    let mut points = edges.flat_map(|(_, curve)| (1..16).map(|step| curve.at(f64::from(step) / 16.0)));
    others.all(|other| clears(layout.vertices[other], widths[other], VERTEX)) && points.all(|at| clears(at, 0.0, 0.0))
}

/// A label without its middle, if it is too long for a vertex.
fn shortened(label: &str) -> String {
    let letters = label.chars().collect_vec();
    if letters.len() <= LONGEST_LABEL {
        return label.to_owned();
    }
    letters[..LONGEST_LABEL / 2].iter().chain(&['…']).chain(&letters[letters.len() + 1 - LONGEST_LABEL / 2..]).collect()
}
