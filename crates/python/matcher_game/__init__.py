"""An exact solver and theorem checker for the generalized matcher game.

>>> import matcher_game as mg
>>> mg.value([(0, 1), (1, 2), (2, 3)], "star", "min")
1

A graph is a networkx, Sage or igraph graph, a graph6 string, or a list of edges. A game is a name, such as "star",
"stripe", "unrooted", "edge", "claw", "p4" or "c5", or a `Pattern`. The initiator is "max" or "min".

Every call that searches takes these limits as keywords: `timeout` in seconds, `threads` (all cores by default), and
`memory` in bytes (by default, half of what the process may use).
"""

from typing import NamedTuple

from ._native import VERSION as __version__
from ._native import (
    Pattern,
    Solver,
    certificate,
    check,
    draw,
    explain,
    family,
    packing_number,
    prove,
    table,
    value,
    values,
    verify,
)

__all__ = [
    "Drawing",
    "Explanation",
    "Pattern",
    "Proof",
    "Refuted",
    "Rejected",
    "Solver",
    "Unfinished",
    "__version__",
    "certificate",
    "check",
    "draw",
    "explain",
    "family",
    "packing_number",
    "prove",
    "table",
    "value",
    "values",
    "verify",
]


class Unfinished(Exception):
    """A search ran out of time or memory. The value that it was after is from `lower` to `upper`.

    A search for a proof about infinitely many graphs has no such bounds, and both are None.
    """

    def __init__(self, lower: int | None, upper: int | None, cause: str = "out of time") -> None:
        super().__init__(lower, upper, cause)
        self.lower, self.upper, self.cause = lower, upper, cause

    def __str__(self) -> str:
        if self.lower is None:
            return self.cause
        return f"{self.cause}: between {self.lower} and {self.upper}"


class Rejected(Exception):
    """The checker does not accept a certificate or a proof."""


class Refuted(Exception):
    """A conjecture is false.

    `counterexample` is a smallest graph on which it fails, in graph6, or None if that has over 1,024 vertices.
    """

    def __init__(self, counterexample: str | None, graphs: str) -> None:
        super().__init__(counterexample, graphs)
        self.counterexample = counterexample

    def __str__(self) -> str:
        return f"it fails on {self.args[1]}"


class Proof(NamedTuple):
    """A certificate or a proof: its `statement` in words, and the `json` of a file that `matcher check` accepts."""

    statement: str
    json: str

    def __repr__(self) -> str:
        return f"<Proof: {self.statement}>"


class Drawing(NamedTuple):
    """A picture, in `svg` and in `tikz`. It shows itself in Jupyter."""

    svg: str
    tikz: str

    def __repr__(self) -> str:
        return "<Drawing>"

    def _repr_svg_(self) -> str:
        return self.svg


class Explanation(NamedTuple):
    """A strategy, as `text` and as `html` with a picture of each case. It shows itself in Jupyter."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html
