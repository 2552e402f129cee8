//! Positions on a strip as bitboards, and their shapes as the checker defines them.

/// Four bits to a column, with the leftmost column highest, so that hexadecimal is the checker's notation.
pub(super) type Piece = u128;

pub(super) const MAX_COLUMNS: u32 = 32;
const TOP_ROW: Piece = Piece::MAX / 15;

/// The number of columns up to the leftmost vertex.
pub(super) fn width(piece: Piece) -> u32 {
    MAX_COLUMNS - piece.leading_zeros() / 4
}

/// The rightmost `columns` columns.
pub(super) fn rightmost(columns: u32) -> Piece {
    !Piece::MAX.unbounded_shl(4 * columns)
}

pub(super) fn components(mut piece: Piece) -> impl Iterator<Item = Piece> {
    std::iter::from_fn(move || {
        let (mut component, mut grown) = (0, piece.isolate_lowest_one());
        while grown != component {
            component = grown;
            grown |= (grown << 4 | grown >> 4 | (grown << 1) & !TOP_ROW | (grown & !TOP_ROW) >> 1) & piece;
        }
        piece ^= component;
        (component != 0).then_some(component)
    })
}

/// The parameters that say which pieces share a shape.
#[derive(Clone, Copy)]
pub(super) struct Shapes {
    pub rows: u32,
    pub period: u32,
    pub long: u32,
}

/// A stretch of columns, counted from the right.
struct Run {
    start: u32,
    length: u32,
}

impl Shapes {
    pub fn strip(self, columns: u32) -> Piece {
        (TOP_ROW * ((1 << self.rows) - 1)) & rightmost(columns)
    }

    /// The shape of a connected piece. Of its four reflections this takes the least, whose ragged end is on the left.
    pub fn normal_form(self, piece: Piece) -> Piece {
        let mut shape = piece >> (piece.trailing_zeros() & !3);
        for run in self.long_runs(shape) {
            let surplus = (run.length - self.long) / self.period * self.period;
            shape = shape & rightmost(run.start) | (shape >> (4 * surplus)) & !rightmost(run.start);
        }
        let half_turn = |piece: Piece| piece.reverse_bits() >> (4 * (MAX_COLUMNS - width(piece)) + 4 - self.rows);
        let flipped = (0..self.rows).fold(0, |flipped, row| flipped << 1 | (shape >> row) & TOP_ROW);
        shape.min(flipped).min(half_turn(shape)).min(half_turn(flipped))
    }

    /// For each long run of a shape, the number of vertices in one period.
    pub fn period_orders(self, shape: Piece) -> impl Iterator<Item = u32> {
        self.long_runs(shape).map(move |run| (shape >> (4 * run.start) & rightmost(self.period)).count_ones())
    }

    /// The pieces on which the checker tests a claim, from the shortest; `None` if one does not fit in the bits.
    pub fn instances(self, shape: Piece) -> Option<Vec<Piece>> {
        let enough = 2 * (self.long + self.period) + 4;
        if self.long_runs(shape).count() > 2 {
            return None;
        }
        let mut instances = vec![shape];
        for run in self.long_runs(shape) {
            for mut piece in std::mem::take(&mut instances) {
                instances.push(piece);
                for _ in (run.length + self.period..enough).step_by(self.period as usize) {
                    if width(piece) + self.period > MAX_COLUMNS {
                        return None;
                    }
                    piece = piece & rightmost(run.start + self.period)
                        | (piece & !rightmost(run.start)) << (4 * self.period);
                    instances.push(piece);
                }
            }
        }
        Some(instances)
    }

    /// The long runs from left to right, so that resizing one does not move those still to come.
    fn long_runs(self, piece: Piece) -> impl Iterator<Item = Run> {
        let any_in_column = |bits: Piece| (bits | bits >> 1 | bits >> 2 | bits >> 3) & TOP_ROW;
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| piece >> row);
        let holed = a & !b & (c | d) | b & !c & d;
        let mut repeats = 15 * (any_in_column(piece) & !holed & !any_in_column(piece ^ piece >> (4 * self.period)));
        let runs = std::iter::from_fn(move || {
            let end = Some(width(repeats)).filter(|&end| end > 0)?;
            let start = width(!repeats & rightmost(end));
            repeats &= rightmost(start);
            Some(Run { start, length: end - start + self.period })
        });
        runs.filter(move |run| run.length >= self.long)
    }
}
