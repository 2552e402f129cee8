from collections.abc import Hashable, Iterable, Iterator, Mapping
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, final, overload

from typing_extensions import Self, Unpack

from . import Drawing, Explanation, Proof

class _GraphObject(Protocol):
    def is_directed(self) -> bool: ...

class _Limits(TypedDict, total=False):
    timeout: float | None
    threads: int | None
    memory: int | None

_Graph: TypeAlias = _GraphObject | str | bytes | Iterable[Iterable[Hashable]]
_Game: TypeAlias = str | Pattern
_Proof: TypeAlias = Proof | str | PathLike[str] | bytes
_Vertices: TypeAlias = Iterable[Hashable] | None

__all__ = [
    "VERSION",
    "Pattern",
    "Solver",
    "certificate",
    "check",
    "draw",
    "explain",
    "family",
    "matcher_command",
    "packing_number",
    "prove",
    "table",
    "value",
    "values",
    "verify",
    "verify_command",
]

VERSION: str

@final
class Pattern:
    def __new__(cls, H: _Graph, roots: _Vertices = None) -> Self: ...
    def __getnewargs__(self) -> tuple[str, list[int]]: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Solver:
    def __new__(cls, G: _Graph, game: _Game, initiator: str, **limits: Unpack[_Limits]) -> Self: ...
    def value(self, *, removed: _Vertices = None, **limits: Unpack[_Limits]) -> int: ...
    def best_openings(self, *, removed: _Vertices = None, **limits: Unpack[_Limits]) -> list[Any]: ...
    def openings(self, *, removed: _Vertices = None, **limits: Unpack[_Limits]) -> dict[Any, int]: ...
    def best_reply(
        self, opening: Hashable, *, removed: _Vertices = None, **limits: Unpack[_Limits]
    ) -> tuple[Any, ...]: ...
    def replies(
        self, opening: Hashable, *, removed: _Vertices = None, **limits: Unpack[_Limits]
    ) -> dict[tuple[Any, ...], int]: ...
    def line(self, *, removed: _Vertices = None, **limits: Unpack[_Limits]) -> list[tuple[Any, tuple[Any, ...]]]: ...

def value(G: _Graph, game: _Game, initiator: str, **limits: Unpack[_Limits]) -> int: ...
def packing_number(G: _Graph, pattern: _Game, **limits: Unpack[_Limits]) -> int: ...
def values(graphs: Iterable[_Graph], game: _Game, initiator: str, **limits: Unpack[_Limits]) -> Iterator[int]: ...
@overload
def family(name: str, *, networkx: Literal[False] = False, forests: bool = False) -> Iterator[str]: ...
@overload
def family(name: str, *, networkx: bool, forests: bool = False) -> Iterator[Any]: ...
def certificate(G: _Graph, game: _Game, initiator: str, **limits: Unpack[_Limits]) -> Proof: ...
def prove(
    family: str,
    game: _Game | None = None,
    initiator: str | None = None,
    *,
    that: str | None = None,
    maximise: str | None = None,
    minimise: str | None = None,
    **limits: Unpack[_Limits],
) -> Proof: ...
def check(proof: _Proof) -> str: ...
def draw(
    G: _Graph,
    game: _Game | None = None,
    initiator: str | None = None,
    *,
    removed: _Vertices = None,
    positions: Mapping[Any, Iterable[float]] | None = None,
    labels: bool = True,
    legend: bool = True,
    **limits: Unpack[_Limits],
) -> Drawing: ...
def explain(
    G: _Graph | _Proof,
    game: _Game | None = None,
    initiator: str | None = None,
    *,
    side: str | None = None,
    depth: int | None = None,
    removed: _Vertices = None,
    **limits: Unpack[_Limits],
) -> Explanation: ...
def verify(
    claim: str | Iterable[str] | None = None,
    *,
    family: str | Iterable[str] | None = None,
    min_m: int | None = None,
    max_m: int | None = None,
    min_n: int | None = None,
    max_n: int | None = None,
    prove: bool = False,
    strategies: bool = False,
    summary: bool = False,
    **limits: Unpack[_Limits],
) -> list[dict[str, Any]]: ...
def table(
    graphs: str | Iterable[_Graph],
    games: _Game | Iterable[_Game] | None = None,
    initiator: str | None = None,
    **limits: Unpack[_Limits],
) -> list[dict[str, Any]]: ...
def matcher_command() -> int: ...
def verify_command() -> int: ...
