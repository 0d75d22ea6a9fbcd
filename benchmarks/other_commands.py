"""Time `label` and `anonymise` beside `clean`, as whole commands on the file of scale.py.

    python benchmarks/other_commands.py --rows 1000000

Other options, such as --workers, go to each command.
"""

import argparse
import tempfile
from pathlib import Path

from scale import real_texts, run_command, varied_texts, write_export


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=1_000_000)
    options, others = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "orders.csv"), Path(folder, "out.csv")
        write_export(source, varied_texts(real_texts(), 0), options.rows)
        runs = {
            command: run_command([command, str(source), "-o", str(output), *others])
            for command in ("clean", "anonymise", "label")
        }
    print("| Command | Seconds | CPU seconds | Rate against `clean` | By CPU time | MB |")
    for command, (seconds, cpu, peak) in runs.items():
        ratios = f"{runs['clean'].seconds / seconds:.2f} | {runs['clean'].cpu_seconds / cpu:.2f}"
        print(f"| `{command}` | {seconds:.0f} | {cpu:.0f} | {ratios} | {peak / 1e6:,.0f} |")


if __name__ == "__main__":
    main()
