//! Every constructive strategy in the paper's proofs, with its known gaps.

use matcher_core::Named::*;
use matcher_families::Family::{
    Caterpillar, Comb, Connected, DoubleCorona, ForestD, ForestE, ForestF, Grid, Grid2, Grid3, Mop, Rook, Tree,
};
use matcher_families::Forest;

use super::Goal::{Rounds, Spoil};
use super::Moves::{Open, Reply};
use super::{Strategy, grids, mops, packings, rooks, trees};
use crate::Over::{Families, Witness};
use crate::Test::Play;
use crate::claims::properties::*;
use crate::claims::terms::*;
use crate::{Case, Check, Claim};

/// One strategy, as a claim with a check for each of its games.
macro_rules! strategy {
    ($id:literal, $statement:literal, $over:expr, [$($game:ident),+], $strategy:expr) => {
        Claim { id: $id, statement: $statement, over: $over, checks: &[$(Check::of($game, &[Play(&$strategy)])),+] }
    };
    ($id:literal, $statement:literal, $over:expr, [$($game:ident),+] if $when:expr, $strategy:expr) => {
        Claim {
            id: $id,
            statement: $statement,
            over: $over,
            checks: &[$(Check::of($game, &[Play(&$strategy)]).when($when)),+],
        }
    };
}

/// The strategies, in the paper's order.
pub static STRATEGIES: &[Claim] = &[
    strategy!(
        "min-initiates-bound:star",
        "Maximizer uses a neighbour of the opening within its copy of a maximum packing",
        Families(&[Connected, Tree]),
        [StarMin],
        Strategy::new(Reply(packings::use_a_neighbour_in_the_copy), Rounds(HALF_MU)).with_packing()
    ),
    strategy!(
        "min-initiates-bound:stripe",
        "Maximizer breaks at most two copies of a maximum packing in each round",
        Families(&[Connected, Tree]),
        [StripeMin],
        Strategy::new(Reply(packings::break_two_copies_at_most), Rounds(HALF_MU)).with_packing()
    ),
    strategy!(
        "comb-sharp:initiator",
        "Minimizer opens any tooth: on the path for a star, next to it for a stripe",
        Families(&[Comb]),
        [StarMin, StripeMin],
        Strategy::new(Open(packings::open_any_tooth), Rounds(HALF_M_UP)).merging(|at| at.in_play()).with_gap(
            Property::Of("m = 4 or m ≥ 6", |case| Ok(case.m == 4 || case.m >= 6)),
            Some(("open a tooth at an end of the path", Open(packings::open_an_end_tooth))),
        )
    ),
    strategy!(
        "double-corona-sharp:responder",
        "Minimizer takes as much of the clique as a star can",
        Families(&[DoubleCorona]),
        [StarMax],
        Strategy::new(Reply(packings::take_most_of_the_clique), Rounds(THIRD_M_UP)).merging(packings::sort_the_clique)
    ),
    strategy!(
        "tree-bound:star",
        "Maximizer opens a vertex whose neighbours are all leaves but one at most",
        Families(&[Tree]),
        [StarMax],
        Strategy::new(Open(trees::open_an_outer_branch), Rounds(HALF_MU))
    ),
    strategy!(
        "tree-bound:stripe",
        "Maximizer opens a leaf",
        Families(&[Tree]),
        [StripeMax],
        Strategy::new(Open(trees::open_a_leaf), Rounds(HALF_MU))
    ),
    strategy!(
        "caterpillar-sharp:responder",
        "Minimizer takes two vertices of the spine and leaves as few odd paths of it as possible",
        Families(&[Caterpillar]),
        [StarMax, StripeMax],
        Strategy::new(Reply(packings::leave_even_paths), Rounds(HALF_M_UP)).merging(|at| at.in_play())
    ),
    strategy!(
        "perfect-trees-d:spoiler",
        "outside D, Minimizer opens at the end of a copy in the perfect packing",
        Families(&[Tree]),
        [StarMin] if Condition::has(Property::Of("3 divides n and it is not in D", |case| Ok(is_outside(Forest::D, case)))),
        Strategy::new(Open(trees::open_the_end_of_a_copy), Spoil).with_packing()
    ),
    strategy!(
        "perfect-trees-p3:spoiler",
        "Minimizer opens an inner vertex with exactly one inner neighbour",
        Families(&[Tree]),
        [StripeMin] if OVER_THREE_VERTICES,
        Strategy::new(Open(trees::strand_leaves), Spoil).with_gap(
            Property::Of("it is a star", |case| {
                Ok((0..case.graph.order()).any(|vertex| case.graph.degree(vertex) + 1 == case.graph.order()))
            }),
            Some(("on a star, open anywhere", Open(trees::strand_leaves_or_open_the_star))),
        )
    ),
    strategy!(
        "perfect-trees-e:spoiler",
        "outside E, Minimizer's first free reply leaves a component whose order 3 does not divide",
        Families(&[Tree]),
        [StarMax] if Condition::has(Property::Of("3 divides n and it is not in E", |case| Ok(is_outside(Forest::E, case)))),
        Strategy::new(Reply(trees::spoil_unless_forced), Spoil)
    ),
    strategy!(
        "perfect-trees-f:spoiler",
        "outside F, Minimizer's first free reply leaves a component whose order 3 does not divide",
        Families(&[Tree]),
        [StripeMax] if Condition::has(Property::Of("3 divides n and it is not in F", |case| Ok(is_outside(Forest::F, case)))),
        Strategy::new(Reply(trees::spoil_unless_forced), Spoil)
    ),
    strategy!(
        "perfect-forests:d",
        "Maximizer takes the opening with its two leaves",
        Families(&[ForestD]),
        [StarMin],
        Strategy::new(Reply(trees::take_the_two_leaves), Rounds(THIRD_N))
    ),
    strategy!(
        "perfect-forests:e",
        "Maximizer opens the centre of a P3 that can have been added last",
        Families(&[ForestE]),
        [StarMax],
        Strategy::new(Open(trees::open_the_last_centre), Rounds(THIRD_N))
    ),
    strategy!(
        "perfect-forests:f",
        "Maximizer opens the free end of a P3 that can have been added last",
        Families(&[ForestF]),
        [StripeMax],
        Strategy::new(Open(trees::open_the_last_free_end), Rounds(THIRD_N))
    ),
    strategy!(
        "mop-stripe:spoiler",
        "Minimizer's first stripe runs along a chord, or from an ear to the vertex opposite",
        Families(&[Mop]),
        [StripeMax] if FILLABLE_MOP,
        Strategy::new(Reply(mops::spoil_with_a_stripe), Spoil)
    ),
    strategy!(
        "mop-star-opening:spoiler",
        "Minimizer answers a first opening of degree over 2 along a chord",
        Families(&[Mop]),
        [StarMax] if FILLABLE_MOP,
        Strategy::new(Reply(mops::spoil_with_a_star), Spoil).against(|at, opening| at.rounds() > 0 || at.near(opening).len() > 2)
    ),
    strategy!(
        "grid2-star:initiator",
        "either initiator opens every other column along the top, and an odd last column at the bottom",
        Families(&[Grid2]),
        [StarMax, StarMin] if HAS_A_P3,
        Strategy::new(Open(grids::open_block_corners), Rounds(HALF_M_UP))
    ),
    strategy!(
        "grid2-star:min-responder",
        "Minimizer stays within 2×2 blocks, and goes left from a floating column",
        Families(&[Grid2]),
        [StarMax] if HAS_A_P3,
        Strategy::new(Reply(grids::stay_in_the_block), Rounds(HALF_M_UP)).merging(|at| at.in_play()).with_memory(grids::count_slides).with_gap(
            ODD_FROM_THREE,
            Some(("go right when there is no vertex to the left", Reply(grids::stay_in_the_block_or_go_right))),
        )
    ),
    strategy!(
        "grid2-star:max-responder",
        "Maximizer responds just as Minimizer does",
        Families(&[Grid2]),
        [StarMin] if HAS_A_P3,
        Strategy::new(Reply(grids::stay_in_the_block_or_go_right), Rounds(HALF_M_UP)).merging(|at| at.in_play())
            .with_memory(grids::count_slides)
            .with_gap(ODD_FROM_THREE, None)
    ),
    Claim {
        id: "grid2-stripe:initiator",
        statement: "either initiator opens the top left corner, and below it after a horizontal stripe",
        over: Families(&[Grid2]),
        checks: &[
            Check::of(StripeMax, &[Play(&from_the_left(HALF_M_DOWN))]),
            Check::of(StripeMin, &[Play(&from_the_left(HALF_M_UP))]).when(HAS_A_P3),
        ],
    },
    strategy!(
        "grid2-stripe:min-responder",
        "each of Minimizer's stripes takes a whole even column",
        Families(&[Grid2]),
        [StripeMax],
        Strategy::new(Reply(grids::take_a_column::<0>), Rounds(HALF_M_DOWN)).merging(|at| at.in_play())
    ),
    strategy!(
        "grid2-stripe:max-responder",
        "each of Maximizer's stripes takes a whole odd column",
        Families(&[Grid2]),
        [StripeMin] if HAS_A_P3,
        Strategy::new(Reply(grids::take_a_column::<1>), Rounds(HALF_M_UP)).merging(|at| at.in_play())
    ),
    strategy!(
        "grid3-star:even",
        "Maximizer opens the odd columns along the bottom, the top right corner, and the odd columns back along the top",
        Families(&[Grid3]),
        [StarMax] if Condition::has(Property::Of("m is even", |case| Ok(case.m % 2 == 0))),
        Strategy::new(Open(grids::return_on_odd_columns), Rounds(M)).with_gap(
            Property::Of("m ≥ 4", |case| Ok(case.m >= 4)),
            Some(("come back on the columns 2i", Open(grids::return_on_even_columns))),
        )
    ),
    strategy!(
        "grid3-star:odd",
        "Maximizer opens the middle of column 1, the even columns of one outer row, then the odd ones of the other from the left",
        Families(&[Grid3]),
        [StarMax] if Condition::has(Property::Of("m is odd", |case| Ok(case.m % 2 == 1))),
        Strategy::new(Open(grids::finish_rightwards), Rounds(M)).with_memory(grids::note_the_first_reply).with_gap(
            Property::Of("m ≥ 5", |case| Ok(case.m >= 5)),
            Some(("take the columns m − 2i for increasing i", Open(grids::finish_leftwards))),
        )
    ),
    strategy!(
        "grid-three-quarters:initiator",
        "either initiator opens the top left corner of each 2×2 block in turn",
        Families(&[Grid]),
        [StarMax, StarMin] if EVEN_SIDES,
        Strategy::new(Open(grids::open_block_corners), Rounds(QUARTER_N))
    ),
    strategy!(
        "rook-perfect:responder",
        "Maximizer stays within the opening's row",
        Families(&[Rook]),
        [StarMin, StripeMin] if THREE_DIVIDES_M,
        Strategy::new(Reply(rooks::stay_in_the_row), Rounds(ROOK_ALL)).merging(rooks::sort_columns)
    ),
    strategy!(
        "rook-perfect:initiator",
        "Maximizer opens vertices with no cross-edge, and after a star across the rows stays in the row that lost one",
        Families(&[Rook]),
        [StarMax] if THREE_DIVIDES_M,
        Strategy::new(Open(rooks::avoid_cross_edges), Rounds(ROOK_ALL)).merging(rooks::sort_columns).with_gap(
            Property::Of("3 divides m", |_| Ok(true)),
            Some(("open the last P3 at its centre", Open(rooks::avoid_cross_edges_until_the_last_round))),
        )
    ),
    strategy!(
        "rook-stripe:responder",
        "Minimizer keeps the rows one and two apart by turns, down to 4 and 2 vertices",
        Families(&[Rook]),
        [StripeMax] if Condition::has(Property::Of("3 divides m and m ≥ 6", |case| Ok(case.m % 3 == 0 && case.m >= 6))),
        Strategy::new(Reply(rooks::take_any_three), Rounds(ROOK_ALL_BUT_ONE)).merging(rooks::sort_columns).with_gap(
            Property::Of("m ≥ 9", |case| Ok(case.m >= 9)),
            Some(("from (x, x − 2), take both vertices with no cross-edge", Reply(rooks::take_both_unmatched))),
        )
    ),
    strategy!(
        "unrooted-packing:responder",
        "Maximizer takes the opening's copy of a maximum packing, or else breaks one copy at most",
        Families(&[Connected]),
        [UnrootedMin],
        Strategy::new(Reply(packings::break_one_copy_at_most), Rounds(MU)).with_packing()
    ),
    strategy!(
        "unrooted-star:initiator",
        "Maximizer opens a leaf of the double corona",
        Families(&[DoubleCorona]),
        [UnrootedMax],
        Strategy::new(Open(packings::open_a_leaf_of_the_corona), Rounds(HALF_M_UP)).merging(packings::sort_the_clique)
    ),
    strategy!(
        "claw-gap:initiator",
        "Minimizer opens the vertex that joins the three claws",
        Witness(THREE_CLAWS),
        [ClawMin],
        Strategy::new(Open(packings::open_the_last_vertex), Rounds(ONE))
    ),
];

const ODD_FROM_THREE: Property = Property::Of("m is odd and m ≥ 3", |case| Ok(case.m % 2 == 1 && case.m >= 3));
const FILLABLE_MOP: Condition = Condition::has(Property::Of("3 divides n and n > 3", |case| {
    Ok(case.graph.order() % 3 == 0 && case.graph.order() > 3)
}));

const fn from_the_left(rounds: Term) -> Strategy {
    let repair = ("in the last round, open any legal vertex", Open(grids::open_at_the_left_or_anywhere));
    Strategy::new(Open(grids::open_at_the_left), Rounds(rounds)).with_gap(ODD_FROM_THREE, Some(repair))
}

fn is_outside(class: Forest, case: &Case) -> bool {
    case.graph.order().is_multiple_of(3) && !class.contains(case.graph)
}
