"""The speed of `anonymise` as a share of `clean`'s, each as a whole command in one process.

    python benchmarks/privacy_speed.py [--rows 50000]

Rows beyond the excavator file's own get a fresh tag number, so that no text repeats.
"""

import argparse
import csv
import os
import resource
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from public_data import data_folder

from maintlex.tables import open_table


def cpu_seconds(*arguments):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(
        [sys.executable, "-m", "maintlex", *map(str, arguments), "--workers", "1"],
        check=True,
        capture_output=True,
        env={**os.environ, "MAINTLEX_PASSPHRASE": "benchmark", "OPENBLAS_NUM_THREADS": "1"},
    )
    return spent() - before


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=50_000)
    arguments = parser.parse_args()
    excavator = data_folder() / "excavator" / "excavator_raw.csv"
    with open_table(excavator) as table:
        texts = table.read().texts("OriginalShorttext")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (folder / "big.csv").open("w", encoding="utf-8", newline="") as file:
            rows = enumerate(islice(cycle(texts), arguments.rows))
            numbered = ([f"EX{n % 4999}", f"EX{n % 4999} {text}"] for n, text in rows)
            csv.writer(file).writerows([["Equipment", "Description"], *numbered])
        print("| File | Command | CPU seconds | Speed against `clean` |\n|---|---|---|---|")
        for label, source in [
            (f"excavator, {len(texts):,} rows", excavator),
            (f"{arguments.rows:,} rows", folder / "big.csv"),
        ]:
            vault = ["--style", "surrogate", "--vault", folder / f"{source.stem}.vault"]
            base = None
            for title, command, options in [
                ("clean", "clean", []),
                ("anonymise", "anonymise", []),
                ("anonymise, numbered", "anonymise", ["--style", "numbered"]),
                ("anonymise, surrogates and a vault", "anonymise", vault),
            ]:
                seconds = cpu_seconds(command, source, "-o", folder / "out.csv", *options)
                base = base or seconds
                print(f"| {label} | {title} | {seconds:.1f} | {base / seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
