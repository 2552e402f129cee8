//! Every term that a statement, a table or a drawing uses.

use maud::{Markup, html};

const TERMS: &[(&str, &str)] = &[
    (
        "The game",
        "In each round the initiator picks a vertex, the opening, and the responder removes a copy of a fixed pattern \
         with a root there. A copy need not be induced. The game ends when no copy is left.",
    ),
    ("Value", "The number of rounds under best play. Maximizer wants many, and Minimizer few."),
    (
        "star, stripe, unrooted",
        "The pattern is P3, the path on three vertices. The opening is its centre in star, an end in stripe, and any of \
         its vertices in unrooted.",
    ),
    ("edge, claw", "The pattern is an edge, or a vertex with three leaves. Every vertex is a root."),
    (
        "star/max, star/min",
        "A game and its value are named by the initiator: Maximizer or Minimizer. The paper mostly names the responder.",
    ),
    ("n, m, r", "The order, which is the number of vertices; the size of a graph in its family; and a grid's rows."),
    (
        "μ, ν",
        "A packing is a set of disjoint copies, and is maximal if no copy can be added. μ is the most copies of P3 in a \
         packing, and ν the most edges.",
    ),
    ("Perfect", "Best play removes every vertex. A winning opening is a first one that lets it."),
    ("MOP", "A maximal outerplanar graph: a polygon cut into triangles by chords."),
    ("D", "The forests made of disjoint P3s and edges between their centres."),
    (
        "E, F",
        "The forests grown by adding P3s in turn, each joined to the older ones only at its ends (E) or at one end (F).",
    ),
    ("Comb", "A path of m vertices, each with a tail of two."),
    ("Caterpillar, double corona", "A path, or the complete graph K_m, whose m vertices each bear two leaves."),
    ("Rook graph", "Two copies of K_m, its rows, joined by a perfect matching."),
    ("Witness", "One graph that shows something to be possible. Graphs are written in graph6."),
    (
        "Tables",
        "For one graph: the value, or the rounds in a strategy's worst game, and what the claim expects. For a whole \
         order: how many graphs were checked, are perfect, are members of the class named, and attained the bound; \
         and the sharpest of those, which has the greatest μ and then the fewest edges.",
    ),
    (
        "Drawings",
        "A thick line joins each round's copy. Its opening is square and bears the round's number. Vertices that no round \
         takes are stranded, and grey.",
    ),
];

pub(crate) fn terms() -> Markup {
    html! {
        section #terms {
            h2 { "Terms" }
            dl { @for (term, meaning) in TERMS { div { dt { (term) } dd { (meaning) } } } }
        }
    }
}
