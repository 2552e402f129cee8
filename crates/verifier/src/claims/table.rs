//! Every claim of the paper, as reconstructed from its proofs.

use matcher_families::Family::{
    Caterpillar, Comb, Connected, DoubleCorona, ForestD, ForestE, ForestF, Grid, Grid2, Grid3, Mop, Rook, Tree,
};
use matcher_families::{Forest, triangle_partition};
use matcher_graph::{Graph, VertexSet};

use super::Over::{Families, Witness};
use super::Test::*;
use super::residue::all_residues;
use super::terms::*;
use super::{Check, Claim, Subject, Test};
use crate::Named::*;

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
        checks: &[Check::of(StarMin, &[Is(HALF_M_UP), MU_IS_M]), Check::of(StripeMin, &[Is(HALF_M_UP), MU_IS_M])],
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
        checks: &[Check::of(StarMax, &[Is(THIRD_M_UP), MU_IS_M])],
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
        checks: &[Check::of(StarMax, &[Is(HALF_M_UP), MU_IS_M]), Check::of(StripeMax, &[Is(HALF_M_UP), MU_IS_M])],
    },
    Claim {
        id: "perfect-trees-d",
        statement: "the trees that are perfect for star/min are exactly those in D",
        over: Families(&[Tree, ForestD]),
        checks: &[Check::of(
            StarMin,
            &[PerfectIff(Property("it is in D", |facts| Ok(Forest::D.contains(facts.graph))))],
        )
        .when(A_TREE)],
    },
    Claim {
        id: "perfect-trees-p3",
        statement: "P3 is perfect for stripe/min, and no other tree is",
        over: Families(&[Tree]),
        checks: &[Check::of(StripeMin, &[PerfectIff(Property("it is P3", |facts| Ok(facts.graph.order() == 3)))])],
    },
    Claim {
        id: "perfect-trees-e",
        statement: "the trees that are perfect for star/max are exactly those in E, and their winning openings have degree 2",
        over: Families(&[Tree, ForestE]),
        checks: &[Check::of(StarMax, &[PerfectIff(IN_E), OPEN_AT_DEGREE_TWO]).when(A_TREE)],
    },
    Claim {
        id: "perfect-trees-f",
        statement: "the trees that are perfect for stripe/max are exactly those in F, \
                    and their winning openings are leaves next to a vertex of degree 2",
        over: Families(&[Tree, ForestF]),
        checks: &[Check::of(
            StripeMax,
            &[PerfectIff(IN_F), WinningOpenings("a leaf next to a vertex of degree 2", ends_a_tail)],
        )
        .when(A_TREE)],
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
        checks: &[Check::of(StarMax, &[OPEN_AT_DEGREE_TWO])
            .when(Condition::Has(Property("it is perfect for star/max", |facts| facts.is_perfect(StarMax))))],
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
                Is(Term::InM("m − 1 (m at 1 and 3)", Formula::new(1, -1, 1).except(&[(1, 1), (3, 3)]))),
                Misprint {
                    printed: &Is(Term::InM(
                        "m for all m ≤ 3",
                        Formula::new(1, -1, 1).except(&[(1, 1), (2, 2), (3, 3)]),
                    )),
                    false_when: Property("m = 2", |facts| Ok(facts.m == 2)),
                },
            ],
        )],
    },
    Claim {
        id: "grid3-epsilon",
        statement: "for some ε > 0, long 3×m grids have star/min and stripe/min at most (1 − ε)m",
        over: Families(&[Grid3]),
        checks: &[Check::of(StarMin, &[SlopeUnderOne]), Check::of(StripeMin, &[SlopeUnderOne])],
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
        checks: &[Check::about(Subject::Graph, &[Has(ROOK_RESIDUE)]).when(THREE_DIVIDES_M)],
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
        checks: &[
            Check::of(StripeMax, &[PerfectIff(Property("m = 3", |facts| Ok(facts.m == 3)))]).when(THREE_DIVIDES_M)
        ],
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
            Check::of(UnrootedMax, &[AtMost(STRIPE_MAX)]),
            Check::of(UnrootedMax, &[Below(STRIPE_MAX)]).over(Witness("E?~o")),
        ],
    },
    Claim {
        id: "unrooted-star",
        statement: "unrooted/max can be over or under star/max, and is ⌈m/2⌉ on the double corona of K_m",
        over: Families(&[DoubleCorona]),
        checks: &[
            Check::of(UnrootedMax, &[Is(HALF_M_UP)]),
            Check::of(UnrootedMax, &[Below(STAR_MAX)]).over(Witness("E?ro")),
            Check::of(UnrootedMax, &[Above(STAR_MAX)]).over(Witness("E?zO")),
        ],
    },
    Claim {
        id: "claw-gap",
        statement: "a tree with three disjoint claws can have claw/min = 1",
        over: Witness(THREE_CLAWS),
        checks: &[Check::of(ClawMin, &[Is(ONE), Has(Property("μ = 3", |facts| Ok(facts.packing(ClawMin)? == 3)))])],
    },
    Claim {
        id: "edge-bound",
        statement: "edge/max ≥ 2ν/3 for the matching number ν, and edge/max = ν on bipartite graphs (Goddard and Henning)",
        over: Families(&[Connected]),
        checks: &[Check::of(
            EdgeMax,
            &[
                AtLeast(Term::Of("⌈2ν/3⌉", |facts| Ok((2 * facts.packing(EdgeMax)?).div_ceil(3)))),
                If(Property("it is bipartite", |facts| Ok(facts.graph.is_bipartite())), &Is(NU)),
            ],
        )],
    },
    Claim {
        id: "mop-triangles",
        statement: "our own claim, not the paper's: a MOP with n ≠ 6 is perfect for star/min, and for stripe/min, \
                    exactly when its vertices split into triangles",
        over: Families(&[Mop]),
        checks: &[
            Check::of(StarMin, &[IFF_TRIANGLES]).when(NOT_SIX),
            Check::of(StripeMin, &[IFF_TRIANGLES]).when(NOT_SIX),
        ],
    },
];

const NU: Term = Term::Of("ν", |facts| facts.packing(EdgeMax));
const STAR_MAX: Term = Term::Of("star/max", |facts| facts.value(StarMax));
const STRIPE_MAX: Term = Term::Of("stripe/max", |facts| facts.value(StripeMax));

const A_TREE: Condition = Condition::Has(Property("it is a tree", |facts| Ok(facts.graph.is_tree())));
const SMALL_MOP: Condition = Condition::Has(Property("n is 3 or 6", |facts| Ok(matches!(facts.graph.order(), 3 | 6))));
const NOT_SIX: Condition = Condition::Has(Property("n ≠ 6", |facts| Ok(facts.graph.order() != 6)));

const IN_E: Property = Property("it is in E", |facts| Ok(Forest::E.contains(facts.graph)));
const IN_F: Property = Property("it is in F", |facts| Ok(Forest::F.contains(facts.graph)));
const ROOK_RESIDUE: Property = Property("0 or 2 + 1 vertices are left", |facts| {
    let top = VertexSet::below(facts.m);
    all_residues(facts, &|left| matches!(((left & top).len(), (left - top).len()), (0, 0) | (2, 1) | (1, 2)))
});

const MU_IS_M: Test = Has(Property("μ = m", |facts| Ok(facts.mu()? == facts.m)));
const IFF_TRIANGLES: Test =
    PerfectIff(Property("it splits into triangles", |facts| Ok(triangle_partition(facts.graph).is_some())));
const OPEN_AT_DEGREE_TWO: Test = WinningOpenings("of degree 2", |graph, vertex| graph.degree(vertex) == 2);
const ROOK_RANGE: &[Test] = &[
    Either(ROOK_ALL, ROOK_ALL_BUT_ONE),
    Misprint {
        printed: &Either(M, Term::InM("m − 1", Formula::new(1, -1, 1))),
        false_when: Property("m ≥ 6", |facts| Ok(facts.m >= 6)),
    },
];

fn ends_a_tail(graph: &Graph, vertex: usize) -> bool {
    graph.degree(vertex) == 1 && graph.neighbours(vertex).all(|next| graph.degree(next) == 2)
}
