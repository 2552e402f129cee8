//! Every claim of the paper, as reconstructed from its proofs.

use matcher_core::Named::*;
use matcher_families::Family::{
    Caterpillar, Comb, Connected, DoubleCorona, ForestD, ForestE, ForestF, Grid, Grid2, Grid3, Mop, Rook, Tree,
};
use matcher_families::Forest;

use super::Over::{Families, Witness};
use super::Property::{In, LeavesTwoAndOne, MuIsM, Order, OrderIsNot, SplitsIntoTriangles};
use super::Test::*;
use super::properties::*;
use super::terms::*;
use super::{Check, Claim, Subject, Test};

/// The claims, in the paper's order, and then our own.
pub static CLAIMS: &[Claim] = &[
    Claim {
        id: "maximal-packing",
        statement: "no maximal P3-packing has fewer than ⌈μ/3⌉ copies",
        over: Families(&[Connected]),
        checks: &[Check::about(Subject::SmallestPacking, &[AtLeast(THIRD_MU)])],
    },
    Claim {
        id: "min-initiates-bound",
        statement: "star/min ≥ ⌈μ/2⌉ and stripe/min ≥ ⌈μ/2⌉",
        over: Families(&[Connected, Tree]),
        checks: &[Check::of(StarMin, &[AtLeast(HALF_MU)]), Check::of(StripeMin, &[AtLeast(HALF_MU)])],
    },
    Claim {
        id: "comb-sharp",
        statement: "the comb has μ = m and star/min = stripe/min = ⌈m/2⌉",
        over: Families(&[Comb]),
        checks: &[Check::of(StarMin, &[Is(HALF_M_UP), Has(MuIsM)]), Check::of(StripeMin, &[Is(HALF_M_UP), Has(MuIsM)])],
    },
    Claim {
        id: "max-initiates-bound",
        statement: "star/max ≥ ⌈μ/3⌉ and stripe/max ≥ ⌈μ/3⌉",
        over: Families(&[Connected]),
        checks: &[Check::of(StarMax, &[AtLeast(THIRD_MU)]), Check::of(StripeMax, &[AtLeast(THIRD_MU)])],
    },
    Claim {
        id: "double-corona-sharp",
        statement: "the double corona of K_m has μ = m and star/max = ⌈m/3⌉",
        over: Families(&[DoubleCorona]),
        checks: &[Check::of(StarMax, &[Is(THIRD_M_UP), Has(MuIsM)])],
    },
    Claim {
        id: "tree-bound",
        statement: "a tree has star/max ≥ ⌈μ/2⌉ and stripe/max ≥ ⌈μ/2⌉",
        over: Families(&[Tree]),
        checks: &[Check::of(StarMax, &[AtLeast(HALF_MU)]), Check::of(StripeMax, &[AtLeast(HALF_MU)])],
    },
    Claim {
        id: "caterpillar-sharp",
        statement: "the caterpillar has μ = m and star/max = stripe/max = ⌈m/2⌉",
        over: Families(&[Caterpillar]),
        checks: &[Check::of(StarMax, &[Is(HALF_M_UP), Has(MuIsM)]), Check::of(StripeMax, &[Is(HALF_M_UP), Has(MuIsM)])],
    },
    Claim {
        id: "perfect-trees-d",
        statement: "the trees that are perfect for star/min are exactly those in D",
        over: Families(&[Tree, ForestD]),
        checks: &[Check::of(StarMin, &[PerfectIff(In(Forest::D))]).when(A_TREE)],
    },
    Claim {
        id: "perfect-trees-p3",
        statement: "P3 is perfect for stripe/min, and no other tree is",
        over: Families(&[Tree]),
        checks: &[Check::of(StripeMin, &[PerfectIff(Order("it is P3", Progression::only(3)))])],
    },
    Claim {
        id: "perfect-trees-e",
        statement: "the trees that are perfect for star/max are exactly those in E, and their winning openings have degree 2",
        over: Families(&[Tree, ForestE]),
        checks: &[Check::of(StarMax, &[PerfectIff(In(Forest::E)), WinningOpenings(Vertex::OfDegreeTwo)]).when(A_TREE)],
    },
    Claim {
        id: "perfect-trees-f",
        statement: "the trees that are perfect for stripe/max are exactly those in F, \
                    and their winning openings are leaves next to a vertex of degree 2",
        over: Families(&[Tree, ForestF]),
        checks: &[Check::of(StripeMax, &[PerfectIff(In(Forest::F)), WinningOpenings(Vertex::EndOfATail)]).when(A_TREE)],
    },
    Claim {
        id: "perfect-forests",
        statement: "the forests in D are perfect for star/min, those in E for star/max, and those in F for stripe/max",
        over: Families(&[ForestD]),
        checks: &[
            Check::of(StarMin, &[Perfect]),
            Check::of(StarMax, &[Perfect]).over(Families(&[ForestE])),
            Check::of(StripeMax, &[Perfect]).over(Families(&[ForestF])),
        ],
    },
    Claim {
        id: "mop-small",
        statement: "the MOPs of order 3 and 6 have stripe/max = 1 and are perfect for star/max, star/min and stripe/min",
        over: Families(&[Mop]),
        checks: &[
            Check::of(StarMax, &[Perfect]).when(SMALL_MOP),
            Check::of(StarMin, &[Perfect]).when(SMALL_MOP),
            Check::of(StripeMax, &[Is(ONE)]).when(SMALL_MOP),
            Check::of(StripeMin, &[Perfect]).when(SMALL_MOP),
        ],
    },
    Claim {
        id: "mop-stripe",
        statement: "K3 is the only MOP that can be perfect for stripe/max",
        over: Families(&[Mop]),
        checks: &[Check::of(StripeMax, &[Imperfect]).when(OVER_THREE_VERTICES)],
    },
    Claim {
        id: "mop-star-opening",
        statement: "the winning openings of a MOP in star/max have degree 2",
        over: Families(&[Mop]),
        checks: &[Check::of(StarMax, &[WinningOpenings(Vertex::OfDegreeTwo)])
            .when(Condition::has(Property::Of("it is perfect for star/max", |case| case.is_perfect(StarMax))))],
    },
    Claim {
        id: "grid2-star",
        statement: "the 2×m grid has star/max = star/min = ⌈m/2⌉ for m ≥ 2",
        over: Families(&[Grid2]),
        checks: &[
            Check::of(StarMax, &[Is(HALF_M_UP)]).when(HAS_A_P3),
            Check::of(StarMin, &[Is(HALF_M_UP)]).when(HAS_A_P3),
        ],
    },
    Claim {
        id: "grid2-stripe",
        statement: "the 2×m grid has stripe/max = ⌊m/2⌋, and stripe/min = ⌈m/2⌉ for m ≥ 2",
        over: Families(&[Grid2]),
        checks: &[Check::of(StripeMax, &[Is(HALF_M_DOWN)]), Check::of(StripeMin, &[Is(HALF_M_UP)]).when(HAS_A_P3)],
    },
    Claim {
        id: "grid3-star",
        statement: "the 3×m grid is perfect for star/max, so its value is m",
        over: Families(&[Grid3]),
        checks: &[Check::of(StarMax, &[Is(M)])],
    },
    Claim {
        id: "grid3-stripe",
        statement: "the 3×m grid has stripe/max = m − 1, but m when m is 1 or 3",
        over: Families(&[Grid3]),
        checks: &[Check::of(
            StripeMax,
            &[
                Is(Term::InM("m − 1 (m at 1 and 3)", Floor::new(1, -1, 1).except(&[(1, 1), (3, 3)]))),
                Misprint {
                    printed: &Is(Term::InM("m for all m ≤ 3", Floor::new(1, -1, 1).except(&[(1, 1), (2, 2), (3, 3)]))),
                    false_when: Property::M("m = 2", Progression::only(2)),
                },
            ],
        )],
    },
    Claim {
        id: "grid3-epsilon",
        statement: "for some ε > 0, long 3×m grids have star/min and stripe/min at most (1 − ε)m",
        over: Families(&[Grid3]),
        checks: &[Check::of(StarMin, &[Slope(5, 7)]), Check::of(StripeMin, &[Slope(3, 4)])],
    },
    Claim {
        id: "grid-three-quarters",
        statement: "with r and m even, star/max uses at least 3/4 of the r×m grid and star/min at most 3/4",
        over: Families(&[Grid]),
        checks: &[
            Check::of(StarMax, &[AtLeast(QUARTER_N)]).when(EVEN_SIDES),
            Check::of(StarMin, &[AtMost(QUARTER_N)]).when(EVEN_SIDES),
        ],
    },
    Claim {
        id: "rook-residue",
        statement: "if 3 divides m, a maximal P3-packing of the rook graph covers it or misses 2 + 1 vertices of its rows",
        over: Families(&[Rook]),
        checks: &[Check::about(Subject::Graph, &[Has(LeavesTwoAndOne)]).when(THREE_DIVIDES_M)],
    },
    Claim {
        id: "rook-range",
        statement: "if 3 divides m, star and stripe last 2m/3 or 2m/3 − 1 rounds on the rook graph",
        over: Families(&[Rook]),
        checks: &[
            Check::of(StarMax, ROOK_RANGE).when(THREE_DIVIDES_M),
            Check::of(StarMin, ROOK_RANGE).when(THREE_DIVIDES_M),
            Check::of(StripeMax, ROOK_RANGE).when(THREE_DIVIDES_M),
            Check::of(StripeMin, ROOK_RANGE).when(THREE_DIVIDES_M),
        ],
    },
    Claim {
        id: "rook-perfect",
        statement: "if 3 divides m, the rook graph is perfect for star/max, star/min and stripe/min",
        over: Families(&[Rook]),
        checks: &[
            Check::of(StarMax, &[Perfect]).when(THREE_DIVIDES_M),
            Check::of(StarMin, &[Perfect]).when(THREE_DIVIDES_M),
            Check::of(StripeMin, &[Perfect]).when(THREE_DIVIDES_M),
        ],
    },
    Claim {
        id: "rook-stripe",
        statement: "if 3 divides m, the rook graph is perfect for stripe/max exactly when m = 3",
        over: Families(&[Rook]),
        checks: &[Check::of(StripeMax, &[PerfectIff(Property::M("m = 3", Progression::only(3)))]).when(THREE_DIVIDES_M)],
    },
    Claim {
        id: "unrooted-packing",
        statement: "unrooted/min = μ, and edge/min is the matching number ν",
        over: Families(&[Connected]),
        checks: &[Check::of(UnrootedMin, &[Is(MU)]), Check::of(EdgeMin, &[Is(NU)])],
    },
    Claim {
        id: "unrooted-stripe",
        statement: "unrooted/max ≤ stripe/max, and the two can differ",
        over: Families(&[Connected]),
        checks: &[
            Check::of(UnrootedMax, &[AtMost(Term::Value(StripeMax))]),
            Check::of(UnrootedMax, &[Below(Term::Value(StripeMax))]).over(Witness("E?~o")),
        ],
    },
    Claim {
        id: "unrooted-star",
        statement: "unrooted/max can be over or under star/max, and is ⌈m/2⌉ on the double corona of K_m",
        over: Families(&[DoubleCorona]),
        checks: &[
            Check::of(UnrootedMax, &[Is(HALF_M_UP)]),
            Check::of(UnrootedMax, &[Below(Term::Value(StarMax))]).over(Witness("E?ro")),
            Check::of(UnrootedMax, &[Above(Term::Value(StarMax))]).over(Witness("E?zO")),
        ],
    },
    Claim {
        id: "claw-gap",
        statement: "a tree with three disjoint claws can have claw/min = 1",
        over: Witness(THREE_CLAWS),
        checks: &[Check::of(
            ClawMin,
            &[Is(ONE), Has(Property::Of("μ = 3", |case| Ok(case.packing_in(ClawMin)? == 3)))],
        )],
    },
    Claim {
        id: "edge-bound",
        statement: "edge/max ≥ ⌈2ν/3⌉ for the matching number ν, and edge/max = ν on bipartite graphs (Goddard and Henning)",
        over: Families(&[Connected]),
        checks: &[Check::of(
            EdgeMax,
            &[
                AtLeast(Term::Of("⌈2ν/3⌉", |case| Ok((2 * case.packing_in(EdgeMax)?).div_ceil(3)))),
                If(Property::Of("it is bipartite", |case| Ok(case.graph.is_bipartite())), &Is(NU)),
            ],
        )],
    },
    Claim {
        id: "mop-triangles",
        statement: "our own claim, not the paper's: a MOP with n ≠ 6 is perfect for star/min, and for stripe/min, \
                    exactly when its vertices split into triangles",
        over: Families(&[Mop]),
        checks: &[
            Check::of(StarMin, &[PerfectIff(SplitsIntoTriangles)]).when(NOT_SIX),
            Check::of(StripeMin, &[PerfectIff(SplitsIntoTriangles)]).when(NOT_SIX),
        ],
    },
];

const NU: Term = Term::Of("ν", |case| case.packing_in(EdgeMax));

const A_TREE: Condition = Condition::has(Property::Of("it is a tree", |case| Ok(case.graph.is_tree())));
const SMALL_MOP: Condition = Condition::has(Order("n is 3 or 6", Progression::new(3, 3).up_to(6)));
const NOT_SIX: Condition = Condition::has(OrderIsNot(6));

const ROOK_RANGE: &[Test] = &[
    Either(ROOK_ALL, ROOK_ALL_BUT_ONE),
    Misprint {
        printed: &Either(M, Term::InM("m − 1", Floor::new(1, -1, 1))),
        false_when: Property::M("m ≥ 6", Progression::new(6, 1)),
    },
];
