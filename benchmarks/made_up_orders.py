"""Model-written parts of work orders, put together at random for benchmarks and the docs."""

import csv
import random
from datetime import date, timedelta

# Each part has its asset prefix, usual cost and usual faults.
PARTS = [
    ("hyd hose", "TK", 600, "leaking|blown|chafed|weeping"),
    ("hyd cyl", "TK", 4800, "leaking|creeping|rod scored|u/s"),
    ("eng", "TK", 5200, "overheating|wont start|low power|oil leak|smoking"),
    ("tyre", "TK", 9000, "worn|damaged|flat"),
    ("a/c", "TK", 700, "not working|not cooling|noisy"),
    ("headlight", "TK", 90, "blown|not working|broken"),
    ("brake caliper", "TK", 1900, "leaking|worn|sticking"),
    ("battery", "TK", 450, "flat|terminal loose|not charging"),
    ("handrail", "CV", 500, "bent|cracked|corroded|loose"),
    ("conveyor belt", "CV", 6100, "torn|tracking off|slipping|worn"),
    ("idler roller", "CV", 350, "seized|noisy|collapsed|worn"),
    ("chute", "CV", 1500, "blocked|holed|liner worn"),
    ("g/box", "CV", 7000, "oil leak|running hot|noisy|oil contaminated"),
    ("motor", "PU", 3800, "tripping|vibrating|running hot|wont start"),
    ("mech seal", "PU", 1300, "leaking|failed|weeping"),
    ("pump brg", "PU", 1100, "noisy|vibration high|running hot"),
    ("impeller", "PU", 2900, "worn|eroded|blocked"),
    ("isolation valve", "PU", 900, "passing|wont close|stuck|seized"),
    ("pressure gauge", "PU", 160, "faulty|reading low|broken"),
    ("suction strainer", "PU", 240, "blocked|holed|dirty"),
]
PLACES = [
    "", "", "", "l/h", "r/h", "front", "rear", "upper", "lower", "inner", "outer", "main", "spare",
    "drive end", "top", "bottom",
]  # fmt: skip
ACTIONS = [
    "",
    "",
    "",
    "replace",
    "repl",
    "c/o",
    "repair",
    "check",
    "inspect",
    "replaced",
    "repaired",
]
REMARKS = [
    "urgent", "again", "see text", "at start up", "under load", "when cold", "on night shift",
    "after service", "found on prestart", "reported by operator", "parts on order",
    "next shutdown", "under warranty",
]  # fmt: skip


def made_up_orders(rows, distinct=False, seed=0):
    """Yield order, date, asset, text and cost. `distinct` texts differ in their words."""
    chance = random.Random(seed)
    weights = [1 / (place + 2) for place in range(len(PARTS))]
    seen = set()
    while len(seen) < rows:
        [(part, prefix, cost, faults)] = chance.choices(PARTS, weights)
        action, fault = chance.choice(ACTIONS), chance.choice(faults.split("|"))
        fault = "" if action and chance.random() < 0.3 else fault
        remark = chance.choice(REMARKS) if distinct or chance.random() < 0.15 else ""
        text = " ".join(filter(None, [action, chance.choice(PLACES), part, fault, remark]))
        # These would be one text once they are cleaned.
        key = text.replace("repl ", "replace ") if distinct else len(seen)
        if key not in seen:
            seen.add(key)
            day = date(2023, 1, 1) + timedelta(int(1095 * chance.random() ** 0.85))
            asset = f"{prefix}{100 + int(14 * chance.random() ** 1.8)}"
            text = text.upper() if chance.random() < 0.5 else text
            yield 400_000 + len(seen), day, asset, text, round(cost * chance.uniform(0.2, 1.6), 2)


def write_orders(path, rows, distinct=False):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["Order", "Date", "Equipment", "Description", "Cost"])
        writer.writerows(made_up_orders(rows, distinct))
