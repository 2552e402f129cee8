//! Proofs about grids: by an induction over shapes, by blocks, and by stranding a vertex.

use itertools::Itertools;
use matcher_checker::{BlockProof, Blocks, Rejection, Stranding, StrandingProof, StripBound, StripProof, grid};
use matcher_core::Pattern;
use matcher_graph::VertexSet;

use super::sign;
use crate::Diagram;
use crate::diagram::rounds;
use crate::explain::painter::{Allowance, Painter};
use crate::explain::{Analysis, CELLS, MOST_CASES, Section};

pub(super) fn shapes(proof: &StripProof, allowance: &Allowance) -> Section {
    let StripProof {
        statement: bound @ StripBound { rows, per_column, denominator, .. }, period, long, claims, ..
    } = proof;
    let (pattern, weight) = (bound.game.parse().expect("the game is on P3"), *rows as i64 * i64::from(*denominator));
    let induction = Induction { proof, pattern, round: weight - 3 * i64::from(*per_column) };
    let mut cases = 0;
    let shapes = claims.keys().sorted_by_key(|shape| shape.len()).map(|shape| induction.analysis(shape, allowance));
    let positions =
        shapes.take_while_inclusive(|shape| (cases += shape.cases.len(), cases < MOST_CASES).1).collect_vec();
    let mut notes = vec![
        format!("The excess of a position is {weight} × its value − {per_column} × its vertices."),
        format!("It is a sum over components, and a round adds {} to that of what it leaves.", induction.round),
        format!(
            "A shape also stands for its reflections, and for the pieces in which a run of {long} or more columns is \
             longer by a multiple of {period}. Play is shown on the shortest; the checker tries the others too."
        ),
        CELLS.to_owned(),
    ];
    if positions.len() < claims.len() {
        notes.push(format!("This is cut off after {} of the {} shapes.", positions.len(), claims.len()));
    }
    Section { heading: format!("By induction over {} shapes: {bound}.", claims.len()), notes, positions }
}

struct Induction<'a> {
    proof: &'a StripProof,
    pattern: Pattern,
    /// What a round adds to the excess.
    round: i64,
}

impl Induction<'_> {
    fn analysis(&self, shape: &str, allowance: &Allowance) -> Analysis {
        let (StripBound { rows, side, initiator, .. }, claim) =
            (self.proof.statement.clone(), self.proof.claims[shape]);
        let (diagram, piece) = piece(rows, shape);
        let graph = &diagram.graph;

        let keeping = |opening: usize, copy: VertexSet| {
            let parts: Vec<_> =
                graph.components(piece - copy).map(|part| self.claim_on(part)).collect::<Option<_>>()?;
            let excess = self.round + parts.iter().map(|(_, excess)| excess).sum::<i64>();
            let parts = parts.iter().map(|(name, excess)| format!("{name} ({excess})")).join(" and ");
            let sequel = format!("leaves {}; in all {excess}", if parts.is_empty() { "nothing" } else { &parts });
            side.implies(excess, claim.into()).then_some((opening, copy, sequel))
        };
        let replies =
            |opening| self.pattern.replies(graph, piece, opening).into_iter().map(move |copy| keeping(opening, copy));
        let openings = self.pattern.openings(graph, piece).iter();
        let rounds: Vec<_> = match side.initiates(initiator) {
            true => openings.filter_map(|opening| replies(opening).collect()).min_by_key(Vec::len).unwrap_or_default(),
            false => openings.filter_map(|opening| replies(opening).flatten().next()).collect(),
        };
        let painter = Painter::new(&diagram, &self.pattern, allowance);
        Analysis {
            heading: format!("{shape} has excess {} {claim}:", sign(side)),
            sketch: diagram.sketch(piece),
            picture: None,
            cases: rounds.iter().map(|(opening, copy, sequel)| painter.case(piece, *opening, *copy, sequel)).collect(),
        }
    }

    /// What a component is called, and the bound on its excess, if there is one.
    fn claim_on(&self, component: VertexSet) -> Option<(String, i64)> {
        let StripBound { rows, per_column, .. } = self.proof.statement;
        if let order @ ..3 = component.len() {
            return Some((
                if order == 1 { "a vertex" } else { "an edge" }.into(),
                -i64::from(per_column) * order as i64,
            ));
        }
        let columns = component.iter().chunk_by(|vertex| vertex / rows);
        let columns =
            columns.into_iter().map(|(_, cells)| cells.map(|vertex| 1 << (vertex % rows)).sum()).collect_vec();
        let shape = self.proof.shape_of(&columns);
        self.proof.claims.get(&shape).map(|&claim| (shape, claim.into()))
    }
}

pub(super) fn blocks(BlockProof { statement, period, strips, .. }: &BlockProof) -> Result<Section, Rejection> {
    let mut blocks = Blocks::new(statement)?;
    let analysis = |(widths, m): (&Vec<u8>, usize)| {
        let row = widths.iter().map(|&width| vec!["●"; width.into()].join(" ")).join(" | ");
        let heading = format!("m = {m} lasts at least {}:", rounds(blocks.rounds(widths)? as usize));
        Ok::<_, Rejection>(Analysis { heading, sketch: vec![row; statement.rows], picture: None, cases: Vec::new() })
    };
    Ok(Section {
        heading: format!("By blocks: {statement}."),
        notes: vec![
            "Maximizer replies within the block of the opening whenever a copy lies there, and so plays each block as a \
             small game of its own."
                .into(),
            format!("A longer grid is one of the last {period} here, with blocks of {period} columns put into a cut."),
        ],
        positions: strips.iter().zip(statement.from..).map(analysis).try_collect()?,
    })
}

pub(super) fn stranding(proof: &StrandingProof, game: &str, allowance: &Allowance) -> Result<Section, Rejection> {
    let (rules, pattern) = (Stranding::new(game, proof.long)?, game.parse().expect("the game is on P3"));
    let analysis = |claim: &String| {
        let mut left = Vec::new();
        rules.step(claim, |choices| {
            let claimed = choices.into_iter().find(|choice| proof.claims.binary_search(choice).is_ok());
            claimed.map(|choice| left.push(choice)).is_some()
        });
        let others = left.iter().sorted().dedup().join(", ");
        let sequel = if others.is_empty() { others } else { format!(", or leaves one of {others}") };
        let (diagram, piece) = piece(3, claim);
        Analysis {
            heading: format!("{claim}:"),
            sketch: diagram.sketch(piece),
            picture: Painter::new(&diagram, &pattern, allowance).position(piece),
            cases: vec![(format!("after any move, Minimizer strands a vertex{sequel}"), None)],
        }
    };
    Ok(Section {
        heading: format!("No graph is perfect that holds one of these {} pieces.", proof.claims.len()),
        notes: vec![format!(
            "A piece is a component, or with + is joined to the rest by its last vertex alone. A run of {} whole \
             columns stands for all that are longer.",
            proof.long
        )],
        positions: proof.claims.iter().map(analysis).collect(),
    })
}

/// The piece that has a hexadecimal digit of `word` for each column, and a grid that holds it.
fn piece(rows: usize, word: &str) -> (Diagram, VertexSet) {
    let digits = word.chars().filter_map(|digit| digit.to_digit(16)).collect_vec();
    let cells = (0..rows).map(|row| (0..digits.len()).map(|column| rows * column + row).collect()).collect();
    let piece = (0..rows * digits.len()).filter(|vertex| digits[vertex / rows] >> (vertex % rows) & 1 == 1).collect();
    (Diagram::of_cells(grid(rows, digits.len()), cells), piece)
}
