//! Proofs for strips of every length, by induction on the number of vertices.
//!
//! The *excess* of a position is `rows·denominator·value − per_column·vertices`: how far its value is from the
//! statement's slope. Like the value, it is a sum over components. A claim bounds the excess of every piece of a shape.

use std::collections::BTreeMap;

use matcher_graph::{Bits, Graph};
use serde::{Deserialize, Serialize};

use crate::rules::Pattern;
use crate::shape::{MAX_COLUMNS, Piece, Shapes};
use crate::{Fault, Rejection, StripBound};

/// Some vertices of a [`grid`] of up to 4 rows and 64 columns.
type Position = Bits<4>;

/// A bound on strips of every length, and the induction hypothesis that proves it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StripProof {
    /// [`StripProof::FORMAT`].
    pub format: String,
    /// What is proved.
    pub statement: StripBound,
    /// The number of columns with which a run repeats.
    pub period: usize,
    /// A run of this many columns stands for all that are longer by whole periods.
    pub long: usize,
    /// For each shape, a hexadecimal digit to a column, a bound on the excess of its pieces.
    pub claims: BTreeMap<String, i32>,
}

impl StripProof {
    /// The name and version of the format.
    pub const FORMAT: &str = "matcher-strip-proof/1";

    /// Checks that each claim follows from the claims on smaller pieces, and the statement from the claims.
    pub fn check(&self) -> Result<StripBound, Rejection> {
        let induction = Induction::new(self)?;
        for (shape, &bound) in &self.claims {
            let checked = induction.check_claim(shape, bound.into());
            checked.map_err(|fault| Rejection::Claim { shape: shape.clone(), fault })?;
        }
        // Every longer strip has the shape of one of these.
        let StripBound { rows, side, constant, from, .. } = self.statement;
        for m in from..from.max(self.long) + self.period {
            let excess = induction.excess(Position::below(rows * m));
            if !excess.is_some_and(|excess| side.implies(excess, rows as i64 * i64::from(constant))) {
                return Err(Rejection::LengthNotProved(m));
            }
        }
        Ok(self.statement.clone())
    }

    /// The shape of the piece with these columns, as `claims` writes it. The proof must have passed its check.
    pub fn shape_of(&self, columns: &[u8]) -> String {
        written(&Shapes { rows: self.statement.rows, period: self.period, long: self.long }.normal_form(columns))
    }
}

struct Induction<'a> {
    statement: &'a StripBound,
    claims: &'a BTreeMap<String, i32>,
    shapes: Shapes,
    pattern: Pattern,
    grid: Graph,
}

impl<'a> Induction<'a> {
    fn new(&StripProof { ref statement, period, long, ref claims, .. }: &'a StripProof) -> Result<Self, Rejection> {
        let (rows, pattern) = (statement.rows, strip_pattern(statement)?);
        require((1..=8).contains(&period), "period must be 1 to 8")?;
        // A long run must hold a copy: with less, a strip of 1×2 would stand for all paths.
        require(((2 * period).max(3)..=32).contains(&long), "long must be 3 to 32, and at least twice the period")?;
        Ok(Self { statement, claims, shapes: Shapes { rows, period, long }, pattern, grid: grid(rows, MAX_COLUMNS) })
    }

    fn check_claim(&self, text: &str, bound: i64) -> Result<(), Fault> {
        if text.len() > MAX_COLUMNS {
            return Err(Fault::ShapeTooLong);
        }
        let column = |digit: char| digit.to_digit(16).filter(|&column| column > 0 && column >> self.shapes.rows == 0);
        let shape: Option<Piece> = text.chars().map(|digit| Some(column(digit)? as u8)).collect();
        let shape = shape.filter(|shape| written(&self.shapes.normal_form(shape)) == text).ok_or(Fault::BadShape)?;
        let instances = self.shapes.instances(&shape).ok_or(Fault::ShapeTooLong)?;
        instances.iter().try_for_each(|piece| self.check_step(piece, bound))
    }

    /// The induction step on one piece: the proving player can always bring the round down to claims.
    fn check_step(&self, piece: &[u8], bound: i64) -> Result<(), Fault> {
        let StripBound { rows, initiator, side, per_column, denominator, .. } = *self.statement;
        let position: Position = (0..rows * piece.len()).filter(|v| piece[v / rows] >> (v % rows) & 1 == 1).collect();
        if position.len() < 3 || self.grid.components(position).count() != 1 {
            return Err(Fault::BadShape);
        }
        let round = rows as i64 * i64::from(denominator) - 3 * i64::from(per_column);
        let keeps = |copy| self.excess(position - copy).is_some_and(|rest| side.implies(round + rest, bound));
        let mut openings = position.iter().filter(|&vertex| self.pattern.is_opening(&self.grid, position, vertex));
        if side.initiates(initiator) {
            let is_good = |opening| self.pattern.find_reply(&self.grid, position, opening, |c| !keeps(c)).is_none();
            if openings.any(is_good) { Ok(()) } else { Err(Fault::NoGoodOpening(written(piece))) }
        } else {
            let bad = openings.find(|&opening| self.pattern.find_reply(&self.grid, position, opening, keeps).is_none());
            bad.map_or(Ok(()), |v| {
                Err(Fault::NoGoodReply { instance: written(piece), row: v % rows, column: v / rows })
            })
        }
    }

    /// The bound that the claims give on the excess of a position; `None` if a component has no claim.
    fn excess(&self, position: Position) -> Option<i64> {
        let of_component = |component: Position| match component.len() {
            vertices @ ..3 => Some(-i64::from(self.statement.per_column) * vertices as i64),
            _ => self.claims.get(&written(&self.shapes.normal_form(&self.columns(component)))).map(|&c| c.into()),
        };
        self.grid.components(position).map(of_component).sum()
    }

    /// The columns of a connected position; none between its first and last is empty.
    fn columns(&self, component: Position) -> Piece {
        let (rows, mut columns) = (self.shapes.rows, [0; MAX_COLUMNS]);
        component.iter().for_each(|vertex| columns[vertex / rows] |= 1 << (vertex % rows));
        columns.into_iter().filter(|&column| column != 0).collect()
    }
}

fn written(piece: &[u8]) -> String {
    piece.iter().map(|&column| char::from(b"0123456789abcdef"[usize::from(column)])).collect()
}

/// The pattern of a statement that is within the limits of the proofs on strips.
pub(crate) fn strip_pattern(statement: &StripBound) -> Result<Pattern, Rejection> {
    require((1..=4).contains(&statement.rows), "rows must be 1 to 4")?;
    require(statement.denominator > 0, "denominator must be positive")?;
    require((1..=32).contains(&statement.from), "from must be 1 to 32")?;
    // In these games a copy has 3 vertices, and every connected piece of 3 or more has an opening.
    let game = statement.game.as_str();
    let pattern = Pattern::parse(game).filter(|_| ["star", "stripe", "unrooted"].contains(&game));
    pattern.ok_or_else(|| Rejection::BadGame(game.to_owned()))
}

pub(crate) fn require(holds: bool, limit: &'static str) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(Rejection::OutOfRange(limit)) }
}

/// The grid in which row `r` of column `c` is vertex `rows·c + r`.
pub fn grid(rows: usize, columns: usize) -> Graph {
    let order = rows * columns;
    let vertical = (0..order).filter(|vertex| vertex % rows > 0).map(|vertex| (vertex - 1, vertex));
    let horizontal = (rows..order).map(|vertex| (vertex - rows, vertex));
    Graph::from_edges(order, vertical.chain(horizontal))
}
