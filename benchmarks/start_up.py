"""Time `maintlex --help` and one text from the shell, beside the libraries that they must import.

    python benchmarks/start_up.py [--peer CHECKOUT]

Each figure is the median of whole processes, which take turns. It needs a Unix system.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

RUNS = 7
# The typo could be a name, so the names model is loaded for it.
TEXTS = {"one text": "TK4412 C/O U/S R/H HYD CYL", "with a typo": "TK4412 HYD CYL leeking"}
BARE = "import numpy, rapidfuzz.process, typer\ndef main(word: str): ...\ntyper.run(main)"


def timed(arguments: list[str], text: str, checkout: Path | None) -> tuple[float, float]:
    env = os.environ | ({"PYTHONPATH": str(checkout / "src")} if checkout else {})
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    before, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, input=text.encode(), env=env, check=True, capture_output=True)
    wall = time.perf_counter() - started
    return wall, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=Path, help="a checkout of another version")
    peer = parser.parse_args().peer
    own = {"--help": (["-m", "maintlex", "--help"], "")}
    own |= {name: (["-m", "maintlex", "clean", "-"], text) for name, text in TEXTS.items()}
    cases = {name: (*case, None) for name, case in own.items()}
    cases |= {f"peer, {name}": (*case, peer) for name, case in own.items() if peer}
    cases["Typer, NumPy and RapidFuzz alone"] = ["-c", BARE, "word"], "", None
    # The first round fills the caches.
    rounds = [[timed(*case) for case in cases.values()] for _ in range(RUNS + 1)][1:]
    for name, runs in zip(cases, zip(*rounds, strict=True), strict=True):
        wall, cpu = map(median, zip(*runs, strict=True))
        print(f"{name:34}{wall:6.2f} s{cpu:6.2f} s CPU")


if __name__ == "__main__":
    main()
