//! The numbers that claims are written in.

use std::fmt;

use matcher_core::{Named, Unfinished};

use crate::Case;

/// A number that depends on the graph. It prints as its name.
#[derive(Clone, Copy)]
pub enum Term {
    /// A named formula in m, which a proof for every m can be compared with.
    InM(&'static str, Floor),
    /// μ divided by this number, rounded up.
    MuOver(usize),
    /// The value of a game.
    Value(Named),
    /// Any other named number. No proof for every size can speak of it.
    Of(&'static str, fn(&mut Case) -> Result<usize, Unfinished>),
}

impl Term {
    /// The term's value on a graph.
    pub fn on(&self, case: &mut Case) -> Result<usize, Unfinished> {
        match *self {
            Self::InM(_, formula) => Ok(formula.at(case.m)),
            Self::MuOver(divisor) => Ok(case.mu()?.div_ceil(divisor)),
            Self::Value(game) => case.value(game),
            Self::Of(_, of) => of(case),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InM(name, _) | Self::Of(name, _) => f.write_str(name),
            Self::MuOver(1) => f.write_str("μ"),
            Self::MuOver(divisor) => write!(f, "⌈μ/{divisor}⌉"),
            Self::Value(game) => game.fmt(f),
        }
    }
}

/// ⌊(`times` · m + `plus`) / `over`⌋, apart from a few values of m.
#[derive(Clone, Copy)]
pub struct Floor {
    times: usize,
    plus: isize,
    over: usize,
    except: &'static [(usize, usize)],
}

impl Floor {
    /// ⌊(`times` · m + `plus`) / `over`⌋, or 0 where that is negative.
    pub const fn new(times: usize, plus: isize, over: usize) -> Self {
        Self { times, plus, over, except: &[] }
    }

    /// The same, but for these pairs of m and value.
    pub const fn except(self, except: &'static [(usize, usize)]) -> Self {
        Self { except, ..self }
    }

    /// The value at `m`.
    pub fn at(&self, m: usize) -> usize {
        let exception = self.except.iter().find(|&&(at, _)| at == m);
        exception.map_or((self.times * m).saturating_add_signed(self.plus) / self.over, |&(_, value)| value)
    }

    /// From this m on, the value gains the same amount in every [`Floor::period`].
    pub(crate) fn regular_from(&self) -> usize {
        self.except.iter().map(|&(m, _)| m + 1).fold(self.plus.unsigned_abs(), usize::max)
    }

    pub(crate) fn period(&self) -> usize {
        self.over
    }
}

pub(crate) const M: Term = Term::InM("m", Floor::new(1, 0, 1));
pub(crate) const HALF_M_UP: Term = Term::InM("⌈m/2⌉", Floor::new(1, 1, 2));
pub(crate) const HALF_M_DOWN: Term = Term::InM("⌊m/2⌋", Floor::new(1, 0, 2));
pub(crate) const THIRD_M_UP: Term = Term::InM("⌈m/3⌉", Floor::new(1, 2, 3));
pub(crate) const ROOK_ALL: Term = Term::InM("2m/3", Floor::new(2, 0, 3));
pub(crate) const ROOK_ALL_BUT_ONE: Term = Term::InM("2m/3 − 1", Floor::new(2, -3, 3));
pub(crate) const ONE: Term = Term::Of("1", |_| Ok(1));
pub(crate) const THIRD_N: Term = Term::Of("n/3", |case| Ok(case.graph.order() / 3));
pub(crate) const QUARTER_N: Term = Term::Of("rm/4", |case| Ok(case.graph.order() / 4));
pub(crate) const MU: Term = Term::MuOver(1);
pub(crate) const HALF_MU: Term = Term::MuOver(2);
pub(crate) const THIRD_MU: Term = Term::MuOver(3);
