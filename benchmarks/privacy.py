"""How much of what is planted in real work orders does `anonymise` remove, and at what cost?

    python benchmarks/privacy.py [--ner 300] [--split development --errors]

A planted word counts as removed only if a mask hides it: "correcting" it is a miss. Other words
count as lost if they are masked as <sensitive>, even where they are real names in the host text.
The share in brackets leaves out the words of the sentence frames.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from privacy_planting import SHARES, plant

from maintlex.core.edits import Mask
from maintlex.normalise.store import load_engine
from maintlex.privacy.redactor import Redactor
from maintlex.text.tokens import RUN, fold


def words(text):
    return Counter(RUN.findall(fold(text)))


def by_anonymise(engine, texts):
    return [[(h.kind, h.value) for h in redaction.hidden] for redaction in Redactor(engine)(texts)]


def by_clean(engine, texts):
    return [
        [piece for edit in edits for piece in edit.pieces if isinstance(piece, Mask)]
        for edits in engine.edits(texts)
    ]


def by_ner(texts, title_case):
    from transformers import pipeline

    tagger = pipeline("ner", "dslim/bert-base-NER", aggregation_strategy="first", stride=32)
    found = []
    for text in texts:
        shown = re.sub(r"[^\W\d_]+", lambda w: w[0].capitalize(), text) if title_case else text
        entities = [e for e in tagger(shown) if e["entity_group"] != "MISC"]
        found.append([("sensitive", shown[e["start"] : e["end"]]) for e in entities])
    return found


def score(planted, found):
    """Count for each text: secret words, those missed, other words, and those lost."""
    for item, masks in zip(planted, found, strict=True):
        hidden = words(" ".join(value for _, value in masks))
        sensitive = words(" ".join(value for kind, value in masks if kind == "sensitive"))
        own, secret = words(item.value), Counter(item.secret_words)
        other = Counter({w: n for w, n in (words(item.text) - own).items() if w.isalpha()})
        yield item, secret, secret - hidden, other, (sensitive - own) & other


def percent(part, whole):
    return f"{100 * part / whole:.2f}%" if whole else "-"


def report(name, planted, found):
    scores = list(score(planted, found))

    def removed(kinds):
        rows = [row for row in scores if row[0].kind in kinds]
        total = sum(row[1].total() for row in rows)
        return percent(total - sum(row[2].total() for row in rows), total)

    def lost(source):
        rows = [row for row in scores if row[0].source == source]
        own = [(row[4] & words(row[0].host), row[3] & words(row[0].host)) for row in rows]
        in_all, in_hosts = (
            percent(sum(gone.total() for gone, _ in pairs), sum(rest.total() for _, rest in pairs))
            for pairs in ([(row[4], row[3]) for row in rows], own)
        )
        return f"{in_all} ({in_hosts})"

    whole = percent(sum(not row[2] for row in scores), len(scores))
    cells = [removed(SHARES), *(removed([kind]) for kind in SHARES), whole]
    print(f"| {name} | {' | '.join(cells)} | {lost('excavator')} | {lost('aviation')} |")
    return scores


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", choices=["development", "test"], default="test")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--ner", type=int, default=0, metavar="N", help="run BERT on N texts")
    parser.add_argument("--errors", action="store_true", help="list the development set's errors")
    arguments = parser.parse_args()
    if arguments.errors and arguments.split == "test":
        parser.error("the test set is for reporting; read the errors of --split development")

    planted = plant(arguments.split)
    texts = [item.text for item in planted]
    engine = load_engine(arguments.model)
    secret = sum(len(item.secret_words) for item in planted)
    print(f"{len(planted):,} {arguments.split} texts, {secret:,} planted words\n")
    heads = ["Words removed", *SHARES, "Values wholly removed", "Lost: excavator", "Lost: aviation"]
    print(f"| | {' | '.join(heads)} |\n{'|---' * (len(heads) + 1)}|")
    anonymised = by_anonymise(engine, texts)
    scores = report("anonymise", planted, anonymised)
    report("clean", planted, by_clean(engine, texts))
    if size := arguments.ner:
        report(f"anonymise, first {size}", planted[:size], anonymised[:size])
        for name, title_case in (("as typed", False), ("title-cased", True)):
            found = by_ner(texts[:size], title_case)
            report(f"bert-base-NER, {name}, first {size}", planted[:size], found)
    if arguments.errors:
        for item, _, missed, _, _ in scores:
            if missed:
                start = item.text.find(item.value)
                print(*missed, "in", item.text[max(start - 25, 0) : start + len(item.value) + 20])
        for source in ("excavator", "aviation"):
            lost = sum((row[4] for row in scores if row[0].source == source), Counter())
            print(source, *(f"{word}:{count}" for word, count in lost.most_common(250)))


if __name__ == "__main__":
    main()
