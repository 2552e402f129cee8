"""Time-outs, threads, signals, forks and the installed commands."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matcher_game as mg
import pytest

HARD = next(mg.family("grid:20x20"))
BIN = Path(sys.executable).parent


def test_a_time_out_carries_bounds_and_leaves_the_solver_usable() -> None:
    solver = mg.Solver(HARD, "star", "min", timeout=0.05)
    with pytest.raises(mg.Unfinished) as caught:
        solver.value()
    error = pickle.loads(pickle.dumps(caught.value))
    assert 0 < error.lower < error.upper <= 133
    assert solver.value(removed=range(6, 400), timeout=None) == 1
    with pytest.raises(mg.Unfinished) as caught:
        solver.line(removed=range(100))
    assert caught.value.upper == 100


def test_a_long_call_lets_other_threads_run() -> None:
    with ThreadPoolExecutor() as pool:
        search, ticks = pool.submit(mg.value, HARD, "star", "min", timeout=0.5, threads=1), 0
        while not search.done():
            ticks += 1
            time.sleep(0.001)
    assert isinstance(search.exception(), mg.Unfinished) and ticks > 5


def test_threads_may_share_a_solver() -> None:
    solver = mg.Solver(next(mg.family("grid:4x9")), "star", "min")
    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(lambda vertex: solver.value(removed=[vertex]), range(8)))
    assert shared == [solver.value(removed=[vertex]) for vertex in range(8)]


@pytest.mark.parametrize(
    "call",
    [
        "mg.value(G, 'star', 'min')",
        "mg.Solver(G, 'star', 'min').line()",
        "list(mg.values([G] * 9, 'star', 'min'))",
        "sum(mg.values(itertools.repeat('Bg'), 'star', 'min'))",
        "max(mg.family('tree:30'))",
        "mg.certificate(G, 'star', 'min')",
        "mg.explain(G, 'star', 'min')",
        "mg.draw(G, 'star', 'min')",
        "mg.table([G], 'star')",
        "mg.verify(family='tree', max_n=26)",
        "mg.prove('cylinder:3xm', 'star', 'min')",
    ],
)
def test_ctrl_c_interrupts_the_call_and_its_threads(call: str) -> None:
    script = f"""
import itertools, signal, time, matcher_game as mg
signal.signal(signal.SIGINT, signal.default_int_handler)
G = {HARD!r}
try:
    print(flush=True)
    {call}
except KeyboardInterrupt:
    pass
busy = True
while busy:
    before = time.process_time()
    time.sleep(0.2)
    busy = time.process_time() > before + 0.002
print(mg.value("EkSg", "star", "min"))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        assert child.stdout and child.stdout.readline()
        time.sleep(0.3)
        child.send_signal(signal.SIGINT)
        try:
            assert child.communicate(timeout=30)[0] == b"2\n"
        finally:
            child.kill()


def total(pattern: mg.Pattern) -> int:
    return sum(mg.values(mg.family("tree:12"), pattern, "min")) + mg.value(next(mg.family("grid:3x12")), pattern, "min")


def test_the_module_works_after_a_fork() -> None:
    patterns = [mg.Pattern("Bg", [1]), mg.Pattern("Bg", [0])]
    unread = mg.values(mg.family("tree:12"), "star", "min")
    next(unread)
    expected = list(map(total, patterns))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(total, patterns).get(60) == expected
        with pytest.raises(mg.Unfinished):
            pool.apply_async(mg.value, (HARD, "star", "min"), {"timeout": 0.05}).get(60)


def test_no_graph_package_is_imported() -> None:
    script = "import sys, matcher_game as mg; mg.value([(0, 1)], 'edge', 'max'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"networkx", "igraph", "sage", "pandas"} & set(modules)


def test_the_commands_are_installed() -> None:
    def run(command: str) -> tuple[int, str]:
        program, *arguments = command.split()
        ran = subprocess.run([BIN / program, *arguments], input="EkSg\n", capture_output=True, text=True, check=False)
        return ran.returncode, ran.stdout

    assert run("matcher solve --game star/max") == (0, "graph6,order,size,game,initiator,value\nEkSg,6,7,star,max,2\n")
    assert run("matcher --version") == (0, f"matcher {mg.__version__}\n")
    assert run("matcher solve --family grid:20x20 --game star/min --timeout 0.01")[0] == 3
    assert run("matcher solve --no-such-flag")[0] == 2
    code, rows = run("verify --family grid2 --max-m 4")
    assert code == 0 and "holds" in rows
