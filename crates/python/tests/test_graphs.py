"""Each kind of graph goes in, and its own vertices come back."""

import pickle
from typing import Any

import igraph
import matcher_game as mg
import networkx as nx
import pytest
from sage.all__sagemath_graphs import DiGraph, Graph, graphs

GAMES = [(name, who) for name in ("star", "stripe", "edge", "p4") for who in ("max", "min")]


@pytest.mark.parametrize("seed", range(8))
def test_every_kind_of_graph_gives_the_same_values(seed: int) -> None:
    G = nx.gnm_random_graph(12, 14, seed=seed)
    forms = [
        nx.relabel_nodes(G, lambda v: (v, "x")),
        nx.MultiGraph([*G.edges, *G.edges]),
        Graph(G),
        igraph.Graph.from_networkx(G),
        nx.to_graph6_bytes(G),
        nx.to_sparse6_bytes(G).decode(),
        Graph(G).graph6_string(),
        G.edges,
        [[str(u), str(v)] for u, v in G.edges],
    ]
    for game in GAMES:
        assert {mg.value(form, *game) for form in forms} == {mg.value(G, *game)}


def test_vertices_come_back_as_they_went_in() -> None:
    a, b, c, d = labels = [(0, 0), "b", frozenset({1}), object()]
    edges = [(a, b), (b, c), (c, d)]
    named = igraph.Graph([(0, 1), (1, 2), (2, 3)], vertex_attrs={"name": labels})
    for G in (nx.Graph(edges), edges, named, Graph(edges, format="list_of_edges")):
        solver = mg.Solver(G, "star", "max")
        assert {id(vertex) for vertex in solver.best_openings()} == {id(b), id(c)}
        assert set(solver.best_reply(c)) == {b, c, d}


def test_sage_keeps_its_labels_and_isolated_vertices() -> None:
    grid = graphs.Grid2dGraph(2, 3)
    grid.add_vertex("alone")
    assert set(mg.Solver(grid, "star", "max").best_openings(removed=["alone"])) == {(0, 0), (1, 0), (0, 2), (1, 2)}


def test_igraph_names_that_repeat_give_way_to_indices() -> None:
    path = igraph.Graph([(0, 1), (1, 2)], vertex_attrs={"name": ["a", "b", "a"]})
    assert mg.Solver(path, "star", "max").line() == [(1, (0, 1, 2))]


@pytest.mark.parametrize(
    ("G", "cause"),
    [
        (nx.DiGraph([(0, 1)]), "directed"),
        (DiGraph([(0, 1)]), "directed"),
        (igraph.Graph([(0, 1)], directed=True), "directed"),
        ("&AO", "direct"),
        (nx.Graph([("a", "a")]), "'a' has a loop"),
        (Graph([(3, 3)], loops=True), "3 has a loop"),
        (igraph.Graph([(1, 1)]), "1 has a loop"),
        ([(0, 1), (1, 1)], "1 has a loop"),
        (nx.empty_graph(1025), "limit of 1024"),
        (Graph(1025), "limit of 1024"),
        (igraph.Graph(1025), "limit of 1024"),
        (((v, v + 1) for v in range(10**9)), "limit of 1024"),
        (nx.to_sparse6_bytes(nx.path_graph(1025)), "1024"),
        ([(0, 1, 2)], "pair"),
        (["A_", "A?"], "pair"),
        ([0, 1], "pair"),
        ("not graph6", "graph6"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_what_is_no_simple_graph_is_refused_with_the_cause(G: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        mg.value(G, "star", "max")


@pytest.mark.parametrize("G", [None, 5, {(0, 1): [(1, 1)]}])
def test_other_objects_are_not_guessed_at(G: Any) -> None:
    with pytest.raises(TypeError, match="a graph is"):
        mg.value(G, "star", "max")


def test_a_pattern_is_rooted_at_its_own_vertices() -> None:
    centre, ends = (mg.Pattern([("a", "b"), ("b", "c")], roots) for roots in (["b"], ["a", "c"]))
    ladder = nx.ladder_graph(3)
    assert (mg.value(ladder, centre, "max"), mg.value(ladder, ends, "max")) == (2, 1)
    assert mg.packing_number(ladder, mg.Pattern(nx.cycle_graph(4))) == 1
    assert pickle.loads(pickle.dumps(ends)) == ends != centre
    with pytest.raises(ValueError, match="'z' is not a vertex"):
        mg.Pattern([("a", "b")], ["z"])
    with pytest.raises(ValueError, match="connected"):
        mg.Pattern([(0, 1), (2, 3)])


def test_families_come_lazily_in_either_form() -> None:
    assert len(list(mg.family("mop:12"))) == 733
    assert nx.is_tree(next(mg.family("tree:30", networkx=True)))
    for text, G in zip(mg.family("grid:2x1..4"), mg.family("grid:2x1..4", networkx=True), strict=True):
        assert nx.utils.graphs_equal(nx.from_graph6_bytes(text.encode()), G)
    with pytest.raises(ValueError, match="mop"):
        mg.family("mopp:12")
