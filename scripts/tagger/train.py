"""Train the equipment tagger that ships. Needs PyTorch, and about ten minutes of one core.

MAINTLEX_DATA=/path/to/data python scripts/tagger/train.py
"""

import argparse
import os
import time
from pathlib import Path

import torch
from markup import WRITTEN, Piece, framed, lengthened, nested, read_orders, swapped, typed
from reports import from_report, from_tweet, read_reports, read_tweets

from examples import from_drill, from_maintie, from_written, read_drill, read_maintie
from maintlex.tagging.equipment import SCHEME
from maintlex.tagging.store import SHIPPED
from maintlex.tagging.training import Settings, train

# Every tenth drill order is kept back for tuning.
KEPT_BACK = 10
SWAPPED = 3000


def sources(data):
    """Return the function that draws one round's examples."""
    written = [order for path in sorted(WRITTEN.glob("*.txt")) for order in read_orders(path)]
    maintie = read_maintie(data / "maintie/train.jsonl")
    drill = read_drill(data / "mwo2kg-spans/train.txt")
    drill = [order for at, order in enumerate(drill) if at % KEPT_BACK]

    labelled, formed = read_reports(data)
    tweets = read_tweets(data)

    def draw(random):
        def fill(token):
            blank = {"<id>": "$id", "<num>": "$n", "item_id": "$id"}.get(token)
            if blank and random.random() < 0.5:
                return typed([Piece("plain", blank)], random, 0)[0].text
            return token

        varied = (swapped(order, random) for order in random.choices(written, k=SWAPPED))
        orders = written + [nested(order, random) for order in varied]
        orders = [lengthened(o, written, random) if random.random() < 0.12 else o for o in orders]
        orders = [typed(framed(o, random), random, random.choice([0, 0, 0.08])) for o in orders]
        return [
            *map(from_written, orders),
            *(from_maintie(order, fill) for order in maintie * 2),
            *(from_drill([(fill(w), tag) for w, tag in o]) for o in random.sample(drill, 1000)),
            *(from_report(r, random) for r in random.sample(labelled, 120)),
            *(from_report(r, random) for r in random.sample(formed, 120)),
            *map(from_tweet, random.sample(tweets, 200)),
        ]

    return draw


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=SHIPPED / "equipment")
    parser.add_argument("--rounds", type=int, default=36)
    options = parser.parse_args()
    torch.set_num_threads(1)
    draw = sources(Path(os.environ["MAINTLEX_DATA"]))
    for done, (tagger, loss) in enumerate(train(SCHEME, draw, options.rounds, Settings()), 1):
        tagger.save(options.output)
        print(f"round {done}: loss {loss:.4f} after {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
