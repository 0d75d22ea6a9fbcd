"""Time and memory of `maintlex report`, beside sentence-transformers embedding the same texts.

python benchmarks/report_speed.py [excavator] [distinct] [rows]

It needs the neural extra for the peer, and a Unix system for the memory figure.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from made_up_orders import write_orders
from public_data import data_folder

from maintlex.tables import open_table

PEER_TEXTS = 2_000
PEER = """
import sys, time
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
texts = sys.stdin.read().splitlines()
started = time.process_time()
model.encode(texts)
print((time.process_time() - started) / len(texts))
"""


def measured(*arguments):
    """Run maintlex. Return its wall seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "maintlex", *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(process.returncode)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def peer_seconds(texts):
    sample = "\n".join(texts[:: max(1, len(texts) // PEER_TEXTS)])
    run = subprocess.run(
        [sys.executable, "-c", PEER], input=sample, capture_output=True, text=True, check=True
    )
    return float(run.stdout) * len(texts)


def run_case(case, folder):
    source = folder / f"{case}.csv"
    if case == "excavator":
        source = data_folder() / "excavator" / "excavator_raw.csv"
    else:
        write_orders(source, *{"distinct": (100_000, True), "rows": (500_000, False)}[case])
    page = folder / f"{case}.html"
    wall, cpu, megabytes = measured("report", source, "-o", page)
    with open_table(source) as table:
        texts = table.read().texts(table.text_columns()[0])
    distinct = list(dict.fromkeys(texts))
    print(
        f"{case}: {len(texts):,} rows, {len(distinct):,} distinct texts; {wall:.0f} s wall, "
        f"{cpu:.0f} s CPU, {megabytes:,.0f} MB peak, page {page.stat().st_size / 1e6:.0f} MB; "
        f"CPU time is {cpu / peer_seconds(distinct):.2f} times the peer's",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ["excavator", "distinct", "rows"]:
            run_case(name, Path(scratch))
