"""Values and moves, against a minimax written here."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any

import matcher_game as mg
import networkx as nx
import pytest


def star_replies(G: Any, left: frozenset[Any], centre: Any) -> list[frozenset[Any]]:
    return [frozenset({centre, *ends}) for ends in itertools.combinations(left & set(G[centre]), 2)]


@functools.cache
def star_min(G: Any, left: frozenset[Any]) -> int:
    choices = filter(None, (star_replies(G, left, centre) for centre in left))
    return min((max(1 + star_min(G, left - copy) for copy in copies) for copies in choices), default=0)


@pytest.mark.parametrize("removed", [[], [(0, 0)], [(1, 1), (2, 3)]])
def test_a_solver_answers_for_any_position(removed: list[tuple[int, int]]) -> None:
    G = nx.grid_2d_graph(3, 4)
    solver, left = mg.Solver(G, "star", "min"), frozenset(G).difference(removed)
    value, openings = solver.value(removed=removed), solver.openings(removed=removed)
    assert value == star_min(G, left) == min(openings.values())
    assert set(openings) == {vertex for vertex in left if star_replies(G, left, vertex)}
    assert solver.best_openings(removed=removed) == [v for v in openings if openings[v] == value]
    for opening, rounds in openings.items():
        replies = solver.replies(opening, removed=removed)
        expected = {copy: 1 + star_min(G, left - copy) for copy in star_replies(G, left, opening)}
        assert {frozenset(copy): after for copy, after in replies.items()} == expected
        assert replies[solver.best_reply(opening, removed=removed)] == max(replies.values()) == rounds
    line = solver.line(removed=removed)
    assert len(line) == value
    for opening, copy in line:
        assert frozenset(copy) in star_replies(G, left, opening)
        left -= set(copy)


def test_mistakes_name_their_cause() -> None:
    solver = mg.Solver("Bg", "star", "max")
    for mistake, cause in [
        (lambda: solver.best_reply(0), "0 is not a legal opening"),
        (lambda: solver.replies(1, removed=[0]), "1 is not a legal opening"),
        (lambda: solver.value(removed=[7]), "7 is not a vertex"),
        (lambda: solver.value(timeout=-1), "seconds"),
        (lambda: solver.value(threads=0), "threads"),
        (lambda: mg.value("Bg", "stars", "max"), "stars"),
        (lambda: mg.value("Bg", "star", "most"), "max or min"),
        (lambda: mg.Solver(nx.complete_graph(100), "k8", "max").replies(0), "best_reply"),
    ]:
        with pytest.raises(ValueError, match=cause):
            mistake()  # type: ignore[no-untyped-call]
    with pytest.raises(TypeError, match="timout"):
        solver.value(timout=1)  # type: ignore[call-arg]


@pytest.mark.parametrize("threads", [1, 3])
def test_values_come_in_order(threads: int) -> None:
    graphs = [*mg.family("connected:1..7"), *mg.family("grid:3x2..9", networkx=True), [(0, 1), (1, 2)]]
    assert list(mg.values(graphs, "stripe", "min", threads=threads)) == [mg.value(G, "stripe", "min") for G in graphs]
    assert list(mg.values([], "star", "max")) == []


def test_values_read_only_a_little_ahead() -> None:
    count = itertools.count()
    values = mg.values(("EkSg" for _ in count), "star", "max", threads=2)
    assert sum(itertools.islice(values, 200_000)) == 400_000
    assert next(count) < 300_000


def test_an_error_among_values_comes_in_its_turn() -> None:
    def graphs() -> Iterator[Any]:
        yield from ["Bg", "B", nx.DiGraph(), nx.grid_2d_graph(20, 20), "EkSg"]
        raise OSError("the disk is gone")

    values = mg.values(graphs(), "star", "min", timeout=0.05)
    assert next(values) == 1
    for error, cause in [(ValueError, "index 1"), (ValueError, "index 2: .*directed"), (mg.Unfinished, "between")]:
        with pytest.raises(error, match=cause):
            next(values)
    assert next(values) == 2
    with pytest.raises(OSError, match="disk"):
        next(values)
    assert list(values) == []
    with pytest.raises(TypeError, match="in a list"):
        mg.values("Bg", "star", "min")
