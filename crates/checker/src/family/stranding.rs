//! Proofs that the 3×m grid is not perfect when Maximizer initiates, because Minimizer can strand a vertex.
//!
//! A claim is a piece of the grid, written as in a strip proof. A `+` after it makes its last column, a single vertex,
//! its *terminal*. It says that no graph is perfect which holds the piece with only the terminal joined to the rest.
//! So Minimizer may forget everything beyond a cut vertex. A run of `long` whole columns stands for all longer ones.

use matcher_graph::{Bits, Graph};
use serde::{Deserialize, Serialize};

use crate::rules::Pattern;
use crate::strip::require;
use crate::{Formula, Rejection, grid};

type Position = Bits<2>;

const MAX_COLUMNS: usize = 42;

/// Pieces that spoil every graph that holds them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrandingProof {
    /// A run of this many whole columns stands for all that are longer.
    pub long: u8,
    /// The pieces, in increasing order.
    pub claims: Vec<String>,
}

impl StrandingProof {
    /// Checks that one round keeps every claim, and returns the upper bound that follows.
    pub(super) fn check(&self, game: &str) -> Result<Option<Formula>, Rejection> {
        require(self.claims.is_sorted_by(|a, b| a < b), "claims must be in increasing order")?;
        let (rules, long) = (Stranding::new(game, self.long)?, usize::from(self.long));
        let is_claimed = |piece: &String| self.claims.binary_search(piece).is_ok();
        if let Some(claim) = self.claims.iter().find(|claim| !rules.step(claim, |pieces| pieces.iter().any(is_claimed)))
        {
            return Err(Rejection::NotStranded(claim.clone()));
        }
        Ok(Formula::from_fn(1, long, 1, |m| m as i64 - i64::from(is_claimed(&"7".repeat(m.min(long))))))
    }
}

/// The induction step of a [`StrandingProof`].
pub struct Stranding {
    pattern: Pattern,
    long: usize,
    grid: Graph,
}

impl Stranding {
    /// The step for star, stripe or unrooted.
    pub fn new(game: &str, long: u8) -> Result<Self, Rejection> {
        require(["star", "stripe", "unrooted"].contains(&game), "stranding is for star, stripe and unrooted")?;
        require((1..=8).contains(&long), "long must be 1 to 8")?;
        Ok(Self { pattern: Pattern::read(game)?, long: long.into(), grid: grid(3, MAX_COLUMNS) })
    }

    /// Whether `claim` is well formed, and Minimizer has an answer to every move on every instance of it.
    /// Where no answer strands a vertex at once, `accept` must take one of the pieces that Minimizer can leave.
    pub fn step(&self, claim: &str, mut accept: impl FnMut(Vec<String>) -> bool) -> bool {
        let (word, run) = (claim.strip_suffix('+').unwrap_or(claim), "7".repeat(self.long));
        let is_word = (1..=24).contains(&word.len()) && word.bytes().all(|digit| (b'1'..=b'7').contains(&digit));
        let has_one_run = word.find(&run) == word.rfind(&run);
        // In a longer run, any move leaves `long + 1` whole columns on one side, and one fewer there changes nothing.
        let mut lengths = self.long..if word.contains(&run) { 2 * self.long + 6 } else { self.long + 1 };
        is_word
            && has_one_run
            && (word == claim || word.ends_with(['1', '2', '4']))
            && lengths.all(|length| self.answers(&word.replace(&run, &"7".repeat(length)), word != claim, &mut accept))
    }

    fn answers(&self, word: &str, has_terminal: bool, accept: &mut impl FnMut(Vec<String>) -> bool) -> bool {
        let piece: Position = (0..3 * word.len()).filter(|v| word.as_bytes()[v / 3] >> (v % 3) & 1 == 1).collect();
        let terminal = piece.last().filter(|_| has_terminal);
        let mut has_answer = |choices: Vec<Position>| {
            let pieces = choices.into_iter().flat_map(|taken| self.pieces(piece - taken, terminal));
            pieces.collect::<Option<_>>().is_none_or(&mut *accept)
        };
        // A copy that was opened outside takes the terminal, and perhaps a neighbour of Minimizer's choice.
        let answers_visits = terminal.is_none_or(|terminal| {
            let (alone, beside) = (Position::single(terminal), self.grid.neighbourhood(terminal) & piece);
            has_answer(vec![alone]) && has_answer(beside.iter().map(|next| alone | Position::single(next)).collect())
        });
        answers_visits
            && piece.iter().all(|opening| {
                let replies = self.pattern.replies(&self.grid, piece, opening);
                if replies.is_empty() { !has_terminal } else { has_answer(replies) }
            })
    }

    /// The pieces that `position` holds, as claims spell them. `None` is a component that cannot be used up.
    fn pieces(&self, position: Position, terminal: Option<usize>) -> Vec<Option<String>> {
        let column = |vertices: Position, index: usize| (0..3).filter(move |row| vertices.contains(3 * index + row));
        // Each is a component of the columns up to some cut, from one end or the other.
        let cuts = (0..=position.last().unwrap_or(0) / 3).filter(|&index| column(position, index).count() < 3);
        let sides = cuts.flat_map(|index| [position & Bits::below(3 * index + 3), position - Bits::below(3 * index)]);
        let spelling = |part: Position| {
            let is_joined = |&v: &usize| Some(v) == terminal || self.grid.neighbourhood(v).intersects(position - part);
            let joined: Vec<_> = part.iter().filter(is_joined).collect();
            if joined.is_empty() && !part.len().is_multiple_of(3) {
                return Some(None);
            }
            let rightwards: Vec<_> = (part.first()? / 3..=part.last()? / 3).collect();
            let leftwards = rightwards.iter().rev().copied().collect();
            let ends_well = |columns: &Vec<usize>| {
                let last = columns[columns.len() - 1];
                joined.is_empty() || matches!(joined[..], [only] if only / 3 == last && column(part, last).count() == 1)
            };
            let images = [rightwards, leftwards].into_iter().filter(ends_well).flat_map(|columns| {
                let digit = |index, top: usize| column(part, index).map(|row| 1 << row.abs_diff(top)).sum::<u8>();
                [0, 2].map(|top| self.shortened(columns.iter().map(|&index| char::from(b'0' + digit(index, top)))))
            });
            images.min().map(|word| Some(if joined.is_empty() { word } else { word + "+" }))
        };
        sides.chain([position]).flat_map(|side| self.grid.components(side)).filter_map(spelling).collect()
    }

    fn shortened(&self, digits: impl Iterator<Item = char>) -> String {
        let mut run = 0;
        let is_kept = |&digit: &char| {
            run = if digit == '7' { run + 1 } else { 0 };
            run <= self.long
        };
        digits.filter(is_kept).collect()
    }
}
