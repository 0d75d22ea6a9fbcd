"""How many of a part an asset has, and what tells them apart, as the orders themselves show it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from maintlex.reliability.positions import SIDE, Place, in_order, place_words, read_places
from maintlex.reliability.records import Mention, Part

# A detail that this share of the orders gives is there to say which one is meant.
_TELLING_SHARE = 1 / 3
# The fleet's habit counts as this many of an asset's own orders.
_FLEET_WEIGHT = 3
_PLURAL_SHARE, _SINGULAR_SHARE, _LEAST_PLURALS = 0.12, 0.25, 3
_NUMEROUS = frozenset({
    "bolt", "nut", "screw", "stud", "washer", "rivet", "clamp", "clip", "fitting", "hose", "pipe",
    "line", "tube", "o-ring", "wire", "fuse", "bulb", "globe", "lamp", "light", "tooth", "tip",
    "shim", "pin", "bush", "bushing", "gasket",
})  # fmt: skip
NO_PARENT = "the order does not say what it is on"
SEVERAL = "an asset has several, and the order does not say which"


def is_numerous(component: str) -> bool:
    """Tell whether it is of a kind that any machine has many of."""
    return component.rpartition(" ")[2] in _NUMEROUS


class Layout:
    """One part's places on each asset, learnt from every order that mentions it."""

    def __init__(self, part: Part, mentions: Iterable[tuple[str, Mention]]) -> None:
        self.part = part
        self._fleet: Counter[Place] = Counter()
        self._named: defaultdict[str, Counter[Place]] = defaultdict(Counter)
        self._changed: defaultdict[str, set[Place]] = defaultdict(set)
        self._plurals: Counter[tuple[Place, bool]] = Counter()
        for asset, mention in mentions:
            places = read_places(mention.position)
            self._fleet.update(places)
            self._named[asset].update(places)
            if mention.replaced:
                self._changed[asset].update(places)
            if len(places) == 1 and not mention.every:
                self._plurals[places[0], mention.plural] += 1
        self._axes: dict[str, tuple[str, ...]] = {}
        self._several: dict[tuple[str, ...], bool] = {}

    def locate(self, asset: str, mention: Mention) -> list[str] | str:
        """Return the positions that a mention means, or the reason why that is not known."""
        if asset not in self._axes:
            self._axes[asset] = self._telling_axes(asset)
        axes = self._axes[asset]
        positions = []
        for place in map(dict, read_places(mention.position)):
            choices = []
            for axis in axes:
                if axis not in place and not mention.every:
                    return _missing(axis)
                choices.append([place[axis]] if axis in place else self._values_on(asset, axis))
            for values in product(*choices):
                positions.append(place_words(in_order(dict(zip(axes, values, strict=True)))))
        if axes not in self._several:
            self._several[axes] = self._holds_several(axes)
        return SEVERAL if self._several[axes] else list(dict.fromkeys(positions))

    def _telling_axes(self, asset: str) -> tuple[str, ...]:
        """Take the most used axis, then any that is used beside it: `left`, then `left 3`."""
        axes: list[str] = []
        fleet, named, changed = self._fleet, self._named[asset], self._changed[asset]
        while True:
            shares = {}
            for axis in sorted({axis for place in fleet for axis, _ in place}.difference(axes)):
                usual = _having(fleet, axis).total() / fleet.total()
                given = _having(named, axis).total()
                share = (given + _FLEET_WEIGHT * usual) / (named.total() + _FLEET_WEIGHT)
                # A left implies a right, but a front idler may be the only idler.
                varies = axis == SIDE or len(_values(fleet, axis)) > 1
                sided = axis == SIDE and len(_values(changed, axis)) > 1
                if sided or (varies and share >= _TELLING_SHARE):
                    shares[axis] = share
            if not shares:
                return tuple(axes)
            axes.append(max(shares, key=shares.__getitem__))
            fleet, named = _having(fleet, axes[-1]), _having(named, axes[-1])
            changed = changed & named.keys()

    def _values_on(self, asset: str, axis: str) -> list[str]:
        if axis == SIDE:
            return ["left", "right"]
        own = _values(self._named[asset], axis)
        return sorted(own if len(own) > 1 else _values(self._fleet, axis))

    def _holds_several(self, axes: Sequence[str]) -> bool:
        """Tell whether one place has several, changed singly. `Brake pads` go as a set."""
        if is_numerous(self.part.component) and not self.part.parent and set(axes) <= {SIDE}:
            return True
        counts: Counter[bool] = Counter()
        for (place, plural), count in self._plurals.items():
            counts[plural] += count * (dict(place).keys() >= set(axes))
        return (
            counts[True] >= max(_LEAST_PLURALS, _PLURAL_SHARE * counts.total())
            and counts[False] >= _SINGULAR_SHARE * counts.total()
        )


class Fleet:
    """Names the part that each mention means, and finds its place."""

    def __init__(self, mentions: Sequence[tuple[str, Mention]]) -> None:
        written = Counter(Part(each.component, each.parent) for _, each in mentions)
        self._parts = _name_parts(written)
        by_part = defaultdict(list)
        self._with_parent: defaultdict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
        for asset, mention in mentions:
            part = self.part(mention)
            by_part[part].append((asset, mention))
            self._with_parent[asset, part.component][bool(part.parent)] += 1
        self.layouts = {part: Layout(part, found) for part, found in by_part.items()}

    def part(self, mention: Mention) -> Part:
        written = Part(mention.component, mention.parent)
        return self._parts.get(written, written)

    def locate(self, asset: str, mention: Mention) -> list[str] | str:
        part = self.part(mention)
        counts = self._with_parent[asset, part.component]
        if not part.parent and counts[True] >= _TELLING_SHARE * counts.total():
            return NO_PARENT
        return self.layouts[part].locate(asset, mention)


def _name_parts(written: Counter[Part]) -> dict[Part, Part]:
    """Make one part of `motor on slew` and `slew motor`, and drop parents that tell nothing."""
    parts = {part: part for part in written}
    for part in written:
        fused = Part(f"{part.parent} {part.component}")
        if fused in written:
            parts[part] = parts[fused] = max(fused, part, key=written.__getitem__)
    parents: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for part, count in written.items():
        parents[parts[part].component][parts[part].parent] += count
    telling = {
        component
        for component, counts in parents.items()
        if is_numerous(component)
        or (len(counts.keys() - {""}) > 1 and counts[""] <= (1 - _TELLING_SHARE) * counts.total())
    }
    return {
        written: part if part.component in telling else Part(part.component)
        for written, part in parts.items()
    }


def _having(places: Counter[Place], axis: str) -> Counter[Place]:
    return Counter({place: count for place, count in places.items() if axis in dict(place)})


def _values(places: Iterable[Place], axis: str) -> set[str]:
    return {value for place in places for name, value in place if name == axis}


def _missing(axis: str) -> str:
    return "no side, for a part that has two" if axis == SIDE else "no position, among several"
