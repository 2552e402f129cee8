//! Why a value or a bound is what it is, for a person to read.

mod page;
mod painter;
mod proofs;
mod strategy;
mod words;

pub use proofs::ProofError;
pub use strategy::{Case, Lemma, Part, Strategy};

use matcher_figures::Drawing;

/// No strategy or induction is set out in more cases than this.
const MOST_CASES: usize = 20_000;

const CELLS: &str = "(r,c) is the cell in row r and column c, counted from 1.";

/// An argument by cases. It prints as text, and [`Explanation::to_html`] adds the pictures.
///
/// ```
/// use matcher_core::{Budget, Graph, Named, Player, Solver};
/// use matcher_explore::{Diagram, explain::Explanation};
///
/// let (path, budget) = (Graph::from_edges(6, (1..6).map(|v| (v - 1, v))), Budget::default());
/// let mut solver = Solver::new(&path, Named::StarMin.game(), &budget);
/// let diagram = Diagram::new(path.clone(), None);
/// let text = Explanation::of_position(&mut solver, diagram, path.vertices(), &[Player::Min], None)?.to_string();
/// assert!(text.contains("open 2, reply 1 3: no copy is left"));
/// # Ok::<(), matcher_core::Unfinished>(())
/// ```
pub struct Explanation {
    title: String,
    /// How to read it.
    notes: Vec<String>,
    sections: Vec<Section>,
}

/// One player's side of the argument.
struct Section {
    heading: String,
    notes: Vec<String>,
    positions: Vec<Analysis>,
}

/// A position or a class of positions, and what is played there.
struct Analysis {
    heading: String,
    /// The position in lines of text.
    sketch: Vec<String>,
    /// The position, if the cases have no pictures of their own.
    picture: Option<Drawing>,
    cases: Vec<(String, Option<Drawing>)>,
}
