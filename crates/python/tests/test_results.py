"""Proofs, drawings, explanations and rows."""

import json
from pathlib import Path
from xml.etree import ElementTree

import matcher_game as mg
import networkx as nx
import pandas as pd
import pytest


def test_a_certificate_is_checked_in_any_form(tmp_path: Path) -> None:
    proof, path = mg.certificate(nx.petersen_graph(), "star", "min"), tmp_path / "proof.json"
    path.write_text(proof.json, encoding="utf-8-sig")
    assert proof.statement == f"star/min = {mg.value('IheA@GUAo', 'star', 'min')} on IheA@GUAo"
    assert mg.check(proof) == mg.check(path) == mg.check(str(path)) == mg.check(proof.json.encode()) == proof.statement
    fields = json.loads(proof.json)
    with pytest.raises(mg.Rejected):
        mg.check(json.dumps(fields | {"value": fields["value"] + 1}).encode())
    with pytest.raises(FileNotFoundError):
        mg.check(tmp_path / "missing.json")


def test_a_drawing_has_the_labels_and_the_value() -> None:
    G = nx.path_graph(["a", "<b>", (1, 2), "d"])
    drawing = mg.draw(G, "star", "min", removed=["d"], positions=nx.circular_layout(G))
    texts = {text.strip() for text in ElementTree.fromstring(drawing._repr_svg_()).itertext()}
    assert {"<b>", "(1, 2)", "star/min = 1"} <= texts
    assert "tikzpicture" in drawing.tikz and "(1, 2)" not in mg.draw(G, labels=False).svg
    with pytest.raises(mg.Unfinished):
        mg.draw(nx.grid_2d_graph(20, 20), "star", "min", timeout=0.05)


def test_an_explanation_uses_the_labels() -> None:
    explanation = mg.explain(nx.path_graph("abcdefg"), "star", "min", side="min", removed="g")
    assert "open c, reply b d: no copy is left" in repr(explanation) and "Maximizer" not in explanation.text
    assert explanation._repr_html_().count("<svg") == 1


def test_a_formula_is_proved_checked_and_explained() -> None:
    proof = mg.prove("grid:2xm", "star", "min")
    assert "⌈m/2⌉" in proof.statement and mg.check(proof) == proof.statement
    assert proof.statement in mg.explain(proof).text and "<svg" in mg.explain(proof).html
    with pytest.raises(mg.Unfinished):
        mg.prove("hypercube", "star", "min")


def test_conjectures_about_trees_are_decided() -> None:
    assert "stripe/min ≤ stripe/max" in mg.check(mg.prove("tree", that="stripe_min <= stripe_max"))
    assert "1/9" in mg.prove("tree", maximise="star_max - stripe_max").statement
    with pytest.raises(mg.Refuted) as caught:
        mg.prove("tree", that="star_max <= stripe_max")
    tree = caught.value.counterexample
    assert tree and mg.value(tree, "star", "max") > mg.value(tree, "stripe", "max")
    with pytest.raises(ValueError, match="not linear"):
        mg.prove("tree", that="star_max * order > 1")
    with pytest.raises(ValueError, match="tree"):
        mg.prove("prism", that="star_max > 1")


def test_tables_go_straight_into_pandas() -> None:
    wheels = pd.DataFrame(mg.table("wheel:3..9"))
    assert list(wheels["m"]) == list(range(3, 10)) and wheels["unrooted/min"].dtype == "int64"
    assert list(wheels["star/min"]) == [mg.value(nx.wheel_graph(m + 1), "star", "min") for m in range(3, 10)]
    own = mg.table([nx.path_graph(4), nx.grid_2d_graph(20, 20)], ["star", mg.Pattern("Bg", [0])], "min", timeout=0.05)
    assert own[0] == {"graph6": "Ch", "order": 4, "star/min": 1, "Bg:0/min": 1} and own[1]["star/min"] is None


def test_verdicts_go_straight_into_pandas() -> None:
    rows = pd.DataFrame(mg.verify("grid2-star", min_m=2, max_m=6)).query("initiator == 'min'")
    assert list(rows["value"]) == [(m + 1) // 2 for m in rows["m"]] == [1, 2, 2, 3, 3]
    assert set(rows["verdict"]) == {"holds"}
    assert [row["verdict"] for row in mg.verify(["grid2-star"], max_m=3, prove=True, summary=True)] == ["proved"]
    assert mg.verify(family="grid2", max_m=3, strategies=True)
    with pytest.raises(ValueError, match="grid2-star"):
        mg.verify("grid2-starr")
