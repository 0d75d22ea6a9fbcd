"""A fleet whose true lives are known, typed in shorthand among orders that look like changes.

As a script, it writes examples/fleet_orders.csv.
"""

import csv
import random
import tomllib
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

START = date(2018, 1, 1)
PLANNED_SHARE = 0.2  # Of lives that have a change planned, which a failure may forestall.
FOLLOW_UP_SHARE = 0.15
LOOK_ALIKES_A_CHANGE = 3


class TrueLife(NamedTuple):
    asset: str
    part: str
    position: str
    start: date
    end: date
    failed: bool


def simulate(wordings, assets, years=8, seed=0):
    """Return the orders (number, date, asset, text, cost) by date, and the true lives."""
    words = tomllib.loads(wordings.read_text(encoding="utf-8"))
    chance = random.Random(seed)
    days = 365 * years
    orders, lives = [], []

    def order(day, asset, text, cost):
        text = chance.choice([text, text.upper(), text[0].upper() + text[1:]])
        if day <= days:
            orders.append((START + timedelta(day), asset, text, round(cost, 2)))

    def typed(kind, part, position):
        name = chance.choice(part["spellings"])
        place = chance.choice(words["positions"][position]) if position else ""
        placed = f"{name} {place}" if chance.random() < 0.15 else f"{place} {name}"
        fault, smaller = chance.choice(part["faults"]), chance.choice(part["smaller"])
        return chance.choice(words[kind]).format(p=placed.strip(), n=name, f=fault, s=smaller)

    def changes(part):
        day = 0
        while True:
            life = chance.weibullvariate(part["scale"], part["shape"])
            planned = chance.random() < PLANNED_SHARE
            due = part["scale"] * chance.uniform(0.6, 1.0) if planned else life
            day += max(1, round(min(life, due)))
            if day > days:
                return
            yield day, life <= due

    for asset in (f"{words['asset']}{101 + number}" for number in range(assets)):
        for name, part in words["parts"].items():
            for position in part.get("positions", [""]):
                history = list(changes(part))
                for day, failed in history:
                    text = typed("failure" if failed else "planned", part, position)
                    order(day, asset, text, part["scale"] * chance.uniform(8, 16))
                    if chance.random() < FOLLOW_UP_SHARE:
                        text = typed("follow_up", part, position)
                        order(day + chance.randint(1, 10), asset, text, chance.uniform(0, 900))
                for _ in range(LOOK_ALIKES_A_CHANGE * len(history)):
                    text = typed("look_alike", part, position)
                    order(chance.randint(0, days), asset, text, chance.uniform(0, 900))
                ends = [*history[1:], (days, False)]
                for (start, _), (end, failed) in zip(history, ends, strict=False):
                    dates = (START + timedelta(day) for day in (start, end))
                    lives.append(TrueLife(asset, name, position, *dates, failed))
        for day in [*chance.sample(range(days), 4 * years), days]:
            order(day, asset, chance.choice(words["other"]), chance.uniform(0, 1500))
    return [(500_001 + number, *row) for number, row in enumerate(sorted(orders))], lives


def write_orders(path, orders):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["Order", "Date", "Equipment", "Description", "Cost"])
        writer.writerows(orders)


if __name__ == "__main__":
    here = Path(__file__).parent
    example, _ = simulate(here / "fleet_wordings.toml", assets=4, seed=1)
    write_orders(here.parent / "examples" / "fleet_orders.csv", example)
