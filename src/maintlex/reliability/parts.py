"""Which of an export's names mean one part, and which mean no single part."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from maintlex.reliability.records import Part

# A detail that this share of the orders gives is there to say which one is meant.
TELLING_SHARE = 1 / 3
_SOLE_SHARE, _LEAST_MENTIONS = 0.9, 3

# Any machine has many of these.
_NUMEROUS = frozenset({
    "bolt", "nut", "screw", "stud", "washer", "rivet", "clamp", "clip", "fitting", "hose", "pipe",
    "line", "tube", "o-ring", "wire", "fuse", "bulb", "globe", "lamp", "light", "tooth", "tip",
    "shim", "pin", "bush", "bushing", "gasket",
})  # fmt: skip
_FLUIDS = frozenset({"oil", "fluid", "coolant", "grease", "fuel", "water", "gas", "refrigerant"})
# Beside a larger component's name, one of these is what the work is about.
MINOR = _NUMEROUS | {
    "oil", "coolant", "filter", "element", "seal", "belt", "cap", "cover", "guard", "bracket",
    "mount", "bearing", "cable", "wiring", "breather", "setting", "cleaner",
}  # fmt: skip
# These are other things too, so each is read so only where the export has both names.
_CLIPPED = {"starter": "starter motor"}
_SAME_HEADS = {"ram": "cylinder"}


def is_numerous(component: str) -> bool:
    return _head(component) in _NUMEROUS


def is_minor(component: str) -> bool:
    return _head(component) in MINOR


def is_fluid(component: str) -> bool:
    return _head(component) in _FLUIDS


def name_parts(written: Counter[Part]) -> dict[Part, Part]:
    """Give each part one name, the commonest, and drop the parents that tell nothing."""
    spellings: defaultdict[str, list[Part]] = defaultdict(list)
    for part, _ in sorted(written.items(), key=lambda each: (-each[1], each[0])):
        spellings[_key(part)].append(part)
    parts = {part: _best(same) for same in spellings.values() for part in same}
    parents: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for part, count in written.items():
        parents[parts[part].component][parts[part].parent] += count
    totals = Counter({component: counts.total() for component, counts in parents.items()})
    telling = {
        component
        for component, counts in parents.items()
        if is_numerous(component)
        or (len(counts.keys() - {""}) > 1 and counts[""] <= (1 - TELLING_SHARE) * counts.total())
    }
    fuller = _fuller_names(totals, totals.keys() - telling)
    return {
        # `Grease hose bucket` is no bucket, whichever of the two was taken for the parent.
        written: part
        if part.component in telling or (is_minor(part.parent) and not is_minor(part.component))
        else Part(fuller.get(part.component, part.component))
        for written, part in parts.items()
    }


def shorter_names(component: str) -> list[str]:
    """`main hydraulic pump` may be typed `hydraulic pump` or `pump`."""
    words = component.split()
    return [" ".join(words[start:]) for start in range(1, len(words))]


def _key(part: Part) -> str:
    """`motor on slew`, `slew motor` and `motor slew` have one key."""
    *words, head = part.component.split() or [""]
    words += part.parent.split()
    return " ".join(sorted([*words, _SAME_HEADS.get(head, head) if words else head]))


def _best(spellings: Sequence[Part]) -> Part:
    """Where they differ on the head, keep every word, lest a part become its whole."""
    first = spellings[0]
    if len({_head(part.component) for part in spellings}) == 1:
        return first
    typed = (part for part in spellings if not part.parent)
    return next(typed, Part(f"{first.parent} {first.component}"))


def _fuller_names(totals: Counter[str], names: Iterable[str]) -> dict[str, str]:
    """`idler` is `track idler` where that is as usual a name, and the export has no other idler."""
    longer: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, count in totals.items():
        for short in shorter_names(name):
            longer[short][name] = count
    fuller = {name: full for name, full in _CLIPPED.items() if full in totals}
    for name in sorted(longer.keys() & names, key=len, reverse=True):
        [(full, count)] = longer[name].most_common(1)
        least = max(_LEAST_MENTIONS, totals[name] / 2, _SOLE_SHARE * longer[name].total())
        if count >= least and not is_minor(name):
            fuller[name] = fuller.get(full, full)
    return fuller


def _head(component: str) -> str:
    return component.rpartition(" ")[2]
