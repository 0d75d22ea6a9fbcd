"""Renames components and groups them into systems, by the user's table and then the default."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from os import PathLike

from maintlex.core.errors import InputError
from maintlex.labels.clean_words import Origins, unmasked
from maintlex.labels.component_names import component_name
from maintlex.labels.grouping_files import DEFAULT, Rule, read_rules
from maintlex.labels.label import Finding
from maintlex.normalise.normaliser import Normaliser
from maintlex.tables.columns import list_names, name_key
from maintlex.text.phrases import Phrases

NO_SYSTEM = "none"
_REMEMBERED_NAMES = 50_000

# A component's name and its parent's.
Pair = tuple[str, str]


class _Systems:
    """The systems that one table gives."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.firm: Phrases[str] = Phrases()
        self.weak: Phrases[str] = Phrases()
        self.pairs: dict[Pair, str] = {}
        self.whole: dict[str, str] = {}
        self.rest = ""
        for rule in filter(lambda rule: rule.system, rules):
            for name in filter(None, map(component_name, (rule.component, rule.name))):
                if rule.parent:
                    self.pairs.setdefault((name, component_name(rule.parent)), rule.system)
                elif rule.component.startswith("!"):
                    self.whole[name] = rule.system
                else:
                    phrases = self.weak if rule.component.startswith("?") else self.firm
                    phrases.add(name.split(), rule.system)
            if rule.component == "*":
                self.rest = rule.system

    def surely(self, pair: Pair) -> str:
        return self.pairs.get(pair) or _outermost(self.firm, pair)

    def possibly(self, pair: Pair) -> str:
        return self.whole.get(pair[1] or pair[0]) or _outermost(self.weak, pair)


def _outermost(phrases: Phrases[str], pair: Pair) -> str:
    """A name runs from the whole to the part, so `flap track roller` belongs with the flaps."""
    words = f"{pair[1]} {pair[0]}".split()
    if not phrases.may_start(words):
        return ""
    found = phrases.find(list(zip(words)))
    best = min(found, key=lambda match: (match.positions[0], -len(match.positions)), default=None)
    return best.meaning if best else ""


class Grouping:
    """`rules` are the user's. Where they say nothing, the default applies."""

    def __init__(self, rules: Sequence[Rule] = (), normaliser: Normaliser | None = None) -> None:
        # An edited copy of the default counts by its changes alone.
        usual = {rule[:4] for rule in default_rules()}
        own = self.rules = [rule for rule in rules if rule[:4] not in usual]
        if normaliser:
            own = own + _written_out(own, normaliser)
        self._own, self._default = _Systems(own), _default_systems()
        # The user's first spelling of a name or system stands for all others, the default's too.
        renaming = [rule for rule in reversed(own) if rule.name]
        self._names = {(component_name(rule.name), ""): rule.name for rule in renaming} | {
            (component_name(rule.component), component_name(rule.parent)): rule.name
            for rule in renaming
        }
        self._spellings = {name_key(rule.system): rule.system for rule in reversed(own)}
        self._known: dict[Pair, tuple[str, str, str]] = {}
        for pair in self._names:
            self._renamed(*pair)

    def apply(self, findings: Sequence[Finding]) -> list[Finding]:
        grouped = []
        for finding in findings:
            component, parent, system = self.group(finding.component, finding.parent)
            grouped.append(finding._replace(component=component, parent=parent, system=system))
        return grouped

    def group(self, component: str, parent: str = "") -> tuple[str, str, str]:
        """Return the component's new name, its parent's, and its system."""
        if (known := self._known.get((component, parent))) is None:
            if len(self._known) > _REMEMBERED_NAMES:
                self._known.clear()
            above = self._renamed(parent)
            names = self._renamed(component, parent, above), above
            system = self._system(names, (component, parent)) if component else ""
            known = self._known[component, parent] = *names, system
        return known

    def _renamed(self, name: str, *parents: str) -> str:
        """Follow renamings to their end, since a merged name may be renamed later."""
        seen = []
        while self._names and (key := component_name(name)) not in seen:
            seen.append(key)
            choices = (self._names.get((key, component_name(above))) for above in (*parents, ""))
            name = next(filter(None, choices), name)
        if seen and component_name(name) != seen[-1]:
            raise InputError(
                f"The table of components renames {seen[-1]!r} and {name!r} to each other. "
                "Keep one of the two names."
            )
        return name

    def _system(self, renamed: Pair, found: Pair) -> str:
        new = component_name(renamed[0]), component_name(renamed[1])
        own, default = self._own, self._default
        pairs = dict.fromkeys([new, (new[0], found[1]), found])
        steps = own.surely, own.possibly, lambda _: own.rest, default.surely, default.possibly
        system = next(filter(None, (step(pair) for step in steps for pair in pairs)), "")
        key = name_key(system)
        return self._spellings.get(key, system) if system and key != NO_SYSTEM else ""


class UnusedRows:
    """Watches findings for the names and systems that the user's rows should give."""

    def __init__(self, grouping: Grouping) -> None:
        self._awaited = {
            name_key(grouping.group(rule.name)[0] or rule.system): rule.component
            for rule in grouping.rules
        }
        for nothing in "", NO_SYSTEM:
            self._awaited.pop(nothing, None)

    def watch(self, orders: Iterable[Sequence[Finding]]) -> None:
        findings = chain.from_iterable(orders) if self._awaited else ()
        for name in {name for each in findings for name in (*each[:2], each.system)}:
            self._awaited.pop(name_key(name), None)

    def notes(self) -> list[str]:
        if not self._awaited:
            return []
        return [
            f"Warning: no order matched {list_names(list(self._awaited.values()))} in your table "
            "of components. Spell each as the component column does, without its position."
        ]


def _written_out(rules: Sequence[Rule], normaliser: Normaliser) -> list[Rule]:
    """People type `boom cyl` in a table as they do in an order."""
    typed = list({name for rule in rules for name in (rule.component, rule.parent)})
    clean = {
        name: Origins(name, unmasked(name, edits)).text
        for name, edits in zip(typed, normaliser.explain_all(typed), strict=True)
    }
    return [
        rule._replace(component=clean[rule.component], parent=clean[rule.parent]) for rule in rules
    ]


def load_grouping(
    path: str | PathLike[str] | None = None, normaliser: Normaliser | None = None
) -> Grouping:
    return Grouping(() if path is None else read_rules(path), normaliser)


@cache
def default_rules() -> list[Rule]:
    return read_rules(DEFAULT)


@cache
def _default_systems() -> _Systems:
    return _Systems(default_rules())
