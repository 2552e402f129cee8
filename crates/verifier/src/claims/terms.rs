//! The numbers and properties that claims are written in.

use matcher_core::Unfinished;

use crate::Facts;

/// A number that depends on the graph.
#[derive(Clone, Copy)]
pub enum Term {
    /// A named formula in m, which a proof for every m can be compared with.
    InM(&'static str, Formula),
    /// Any other named number.
    Of(&'static str, fn(&mut Facts) -> Result<usize, Unfinished>),
}

impl Term {
    /// How the term is written.
    pub fn name(&self) -> &'static str {
        let (Self::InM(name, _) | Self::Of(name, _)) = self;
        name
    }

    /// The term's value on a graph.
    pub fn on(&self, facts: &mut Facts) -> Result<usize, Unfinished> {
        match self {
            Self::InM(_, formula) => Ok(formula.at(facts.m)),
            Self::Of(_, of) => of(facts),
        }
    }
}

/// ⌊(`times` · m + `plus`) / `over`⌋, apart from a few values of m.
#[derive(Clone, Copy)]
pub struct Formula {
    times: usize,
    plus: isize,
    over: usize,
    except: &'static [(usize, usize)],
}

impl Formula {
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

    /// From this m on, the value gains the same amount in every [`Formula::period`].
    pub(crate) fn regular_from(&self) -> usize {
        self.except.iter().map(|&(m, _)| m + 1).fold(self.plus.unsigned_abs(), usize::max)
    }

    pub(crate) fn period(&self) -> usize {
        self.over
    }
}

/// Something that a graph may or may not satisfy, with the words for it.
#[derive(Clone, Copy)]
pub struct Property(pub &'static str, pub fn(&mut Facts) -> Result<bool, Unfinished>);

/// A side condition of a claim.
#[derive(Clone, Copy)]
pub enum Condition {
    /// m is at least this; the text says why smaller graphs are outside the claim.
    FromM(usize, &'static str),
    /// The graph has this property.
    Has(Property),
}

impl Condition {
    /// The condition in words.
    pub fn name(&self) -> String {
        match self {
            Self::FromM(least, _) => format!("m ≥ {least}"),
            Self::Has(Property(name, _)) => (*name).to_owned(),
        }
    }

    pub(crate) fn is_met(&self, facts: &mut Facts) -> Result<bool, Unfinished> {
        match self {
            Self::FromM(least, _) => Ok(facts.m >= *least),
            Self::Has(Property(_, holds)) => holds(facts),
        }
    }

    pub(crate) fn why_outside(&self) -> String {
        match self {
            Self::FromM(_, why) => format!("only for {}: {why}", self.name()),
            Self::Has(_) => format!("only when {}", self.name()),
        }
    }
}

pub(crate) const M: Term = Term::InM("m", Formula::new(1, 0, 1));
pub(crate) const HALF_M_UP: Term = Term::InM("⌈m/2⌉", Formula::new(1, 1, 2));
pub(crate) const HALF_M_DOWN: Term = Term::InM("⌊m/2⌋", Formula::new(1, 0, 2));
pub(crate) const THIRD_M_UP: Term = Term::InM("⌈m/3⌉", Formula::new(1, 2, 3));
pub(crate) const ROOK_ALL: Term = Term::InM("2m/3", Formula::new(2, 0, 3));
pub(crate) const ROOK_ALL_BUT_ONE: Term = Term::InM("2m/3 − 1", Formula::new(2, -3, 3));
pub(crate) const ONE: Term = Term::Of("1", |_| Ok(1));
pub(crate) const THIRD_N: Term = Term::Of("n/3", |facts| Ok(facts.graph.order() / 3));
pub(crate) const QUARTER_N: Term = Term::Of("rm/4", |facts| Ok(facts.graph.order() / 4));
pub(crate) const MU: Term = Term::Of("μ", |facts| facts.mu());
pub(crate) const HALF_MU: Term = Term::Of("⌈μ/2⌉", |facts| Ok(facts.mu()?.div_ceil(2)));
pub(crate) const THIRD_MU: Term = Term::Of("⌈μ/3⌉", |facts| Ok(facts.mu()?.div_ceil(3)));

pub(crate) const HAS_A_P3: Condition =
    Condition::FromM(2, "the 2×1 grid is a single edge, which holds no P3, so its value is 0 and not ⌈1/2⌉ = 1");
pub(crate) const THREE_DIVIDES_M: Condition = Condition::Has(Property("3 divides m", |facts| Ok(facts.m % 3 == 0)));
pub(crate) const EVEN_SIDES: Condition =
    Condition::Has(Property(
        "r and m are even",
        |facts| Ok(facts.m % 2 == 0 && facts.graph.order() / facts.m % 2 == 0),
    ));
pub(crate) const OVER_THREE_VERTICES: Condition =
    Condition::Has(Property("n > 3", |facts| Ok(facts.graph.order() > 3)));

/// Three claws, and a thirteenth vertex joined to one leaf of each.
pub(crate) const THREE_CLAWS: &str = "Ls?GOO??G@?CPC";
