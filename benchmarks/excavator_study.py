"""Runs the study on the excavator orders, and prints the table for docs/results.md.

python benchmarks/excavator_study.py OUTPUT_FOLDER [STUDY OPTIONS]
"""

import json
import sys
from pathlib import Path

from public_data import data_folder
from report_speed import measured

from maintlex.research.study.page import RESULTS, summary_measures, verdict

GLOSSARY = Path(__file__).parents[1] / "examples" / "excavator_glossary.csv"


def cell(value):
    if not (change := value["change"]):
        return f"{100 * value['mean']:.1f} ({100 * value['deviation']:.1f})"
    text = f"{100 * change['mean']:+.1f} ± {100 * change['interval']:.1f}"
    return f"**{text}**" if verdict(change) else text


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    source = data_folder() / "excavator" / "excavator_cleaned.csv"
    options = ["-c", "OriginalShorttext", "--labels", "MajorSystem", "--labels", "FM"]
    options += sys.argv[2:]
    wall, cpu, megabytes = measured("study", source, *options, "--glossary", GLOSSARY, "-o", folder)
    print(f"{wall:.0f} s wall, {cpu:.0f} s CPU, {megabytes:,.0f} MB peak")
    for measure in summary_measures(json.loads((folder / RESULTS).read_text(encoding="utf-8"))):
        cells = [cell(value) for value in measure.by_variant.values()]
        print(
            "|", " | ".join([measure.title, "" if measure.relative else cells[0], *cells[1:]]), "|"
        )
