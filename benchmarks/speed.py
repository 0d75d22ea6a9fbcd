"""Texts a second on the distinct excavator texts, beside symspellpy, on one core.

python benchmarks/speed.py
"""

import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from public_data import excavator_texts, maintnorm
from symspellpy import SymSpell, Verbosity
from threadpoolctl import threadpool_limits

from maintlex import Normaliser

RUNS = 5


def symspell():
    """The peer: edit distance 2, with the training targets as its dictionary."""
    speller = SymSpell(max_dictionary_edit_distance=2)
    targets = " ".join(" ".join(text.targets) for text in maintnorm("combined", "train"))
    for word, count in Counter(targets.lower().split()).items():
        speller.create_dictionary_entry(word, count)

    def correct(word):
        return speller.lookup(word, Verbosity.TOP, 2, include_unknown=True)[0].term

    return lambda texts: [" ".join(map(correct, text.lower().split())) for text in texts]


def rate(clean, texts):
    start = time.process_time()
    clean(texts)
    return len(texts) / (time.process_time() - start)


def one_run():
    texts, peer, normaliser = excavator_texts(), symspell(), Normaliser.load()
    with threadpool_limits(1):
        return rate(peer, texts), rate(normaliser.clean, texts), rate(normaliser.clean, texts)


def one_text_from_the_shell():
    start = time.perf_counter()
    command = [sys.executable, "-m", "maintlex", "clean", "-"]
    subprocess.run(
        command, input=b"TK4412 REPL CRAKED R/H HYD CYL", check=True, capture_output=True
    )
    return time.perf_counter() - start


def main():
    # A new process for each run, so that every cache is cold.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        runs = [pool.submit(one_run).result() for _ in range(RUNS)]
    for column, name in enumerate(["symspellpy", "maintlex, cold", "maintlex, second pass"]):
        ratio = median(run[column] / run[0] for run in runs)
        print(
            f"{name}: {median(run[column] for run in runs):,.0f} texts/s, {ratio:.2f} x symspellpy"
        )
    print(
        f"one text from the shell: {median(one_text_from_the_shell() for _ in range(RUNS)):.2f} s"
    )


if __name__ == "__main__":
    main()
