"""Score neural model folders on MaintNorm's test split, and time them beside the shipped model."""

import argparse
import time
from pathlib import Path

from public_data import maintnorm

from maintlex.normalise.baselines import MostFrequentReplacement
from maintlex.normalise.store import load_engine
from maintlex.research.evaluation.bootstrap import compare, err_interval
from maintlex.research.evaluation.layout import verdict
from maintlex.research.evaluation.scores import outcomes, predict, tally
from maintlex.research.settings import Decoding


def main(folders: list[str], every: int) -> None:
    gold = maintnorm("combined", "test")[::every]
    mfr = MostFrequentReplacement.train(maintnorm("combined", "train"))
    baseline = list(outcomes(gold, predict(mfr, gold)))

    def measure(name, engine):
        started = time.process_time()
        predicted = predict(engine, gold)
        rate = len(gold) / (time.process_time() - started)
        results = list(outcomes(gold, predicted))
        low, high = err_interval(results)
        print(f"{name}: ERR {tally(results).err:.1f} ({low:.1f} to {high:.1f}), {tally(results)}")
        print(f"  against MFR: {verdict(compare(results, baseline)._asdict())}")
        print(f"  {rate:,.1f} texts a CPU-second", flush=True)

    measure("shipped", load_engine())
    for folder in folders:
        engine = load_engine(Path(folder))
        if engine.name != "seq2seq":
            measure(folder, engine)
            continue
        for decoding in (Decoding.CONSTRAINED, Decoding.UNCONSTRAINED):
            engine.decoding, engine.alignment_errors = decoding, 0
            measure(f"{folder}, {decoding}", engine)
            print(f"  {engine.alignment_errors} texts with an alignment error", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth test text")
    main(**vars(parser.parse_args()))
