"""A review's answers as a glossary."""

from collections.abc import Iterator, Mapping

from maintlex.normalise.glossary import Entry
from maintlex.normalise.glossary.matching import term_key
from maintlex.site.survey import Term
from maintlex.site.terms import ANY_NUMBER


def glossary_entries(decided: Mapping[str, str | None], terms: Mapping[str, Term]) -> list[Entry]:
    """A pattern is listed with the forms that were seen, for other tools. Exact terms win."""
    entries: dict[tuple[str, ...], Entry] = {}
    for key in sorted(decided, key=lambda key: (ANY_NUMBER in key, key)):
        for form in _forms(key, terms.get(key)):
            entries.setdefault(term_key(form), _entry(form, decided[key]))
    return list(entries.values())


def _forms(key: str, term: Term | None) -> Iterator[str]:
    yield from (" ".join(form.split()) for form in (term.written if term else ()))
    if ANY_NUMBER in key:
        yield key.upper().replace(ANY_NUMBER, "<num>")
    else:
        yield from (key, key.replace(" ", "-"))


def _entry(form: str, target: str | None) -> Entry:
    if target is None:
        return Entry(form, form)
    # A term that is exactly its expansion would stay as typed, in whatever case.
    return Entry(form.swapcase().replace("<NUM>", "<num>") if form == target else form, target)
