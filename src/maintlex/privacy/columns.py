"""Which columns of an export name people, firms, equipment and places in a plant."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Literal

from maintlex.tagging.name_words import FIRM_WORDS, LEGAL_FORMS, TRADES_AND_SITES
from maintlex.tagging.word_evidence import judge_word
from maintlex.text.tokens import WORD, fold

Subject = Literal["person", "equipment", "location"]

_PERSON = re.compile(
    r"(?<!stand)(?<!sort)(?<!due)(?<!near)by(?:name|id|user)?$|assign(?:ee|edto)|responsible"
    r"|person|employee|technician|mechanic$|fitter|supervisor|foreman|request[eo]r|originator"
    r"|reporter|author$|^owner|operator|planner$|inspector|engineer$|manager|^contact|caller"
    r"|^(?:lead|tech|user|userid|username|worker|staff|driver|tenant|name|labou?r|laborcode)$"
    r"|(?:first|last|given|family|full|sur|user|tech|tenant|driver|worker|staff)name|onbehalfof"
    r"|(?:crew|team|job|shift)lead(?:er)?$|(?:assigned|lead|service|field)tech|leadinghand"
    r"|approver|assessor|electrician|tradesman|resident(?:name)?$|occupant(?:name)?$|^pilot"
    r"|patient(?:name)?$|^attended$|attendee|witness|student(?:name)?$|guest(?:name)?$"
    r"|vendor|supplier|contractor|customer|client|^company|email|phone|^mobile"
    r"|^(?:ernam|aenam|qmnam|uname|pernr)$|(?:erfasst|angelegt|geandert|gemeldet)von|melder"
    r"|bearbeiter|mitarbeiter|erfasser|verantwortlich|lieferant"
)
_LOCATION = re.compile(r"func(?:t|tional)?loc|floc|^location|tplnr|techn(?:ischer)?platz|systemloc")
_SITE = re.compile(
    r"^(?:maint(?:enance)?|planning|job|work|mine|home)?"
    r"(?:site|plant|building|bldg|campus|facility|depot|branch|property|mine|vessel|werk|standort)"
    r"(?:name|id|no|number|code)?$|^(?:site|building)desc|address|^(?:street|city|town|suburb)$"
)
_EQUIPMENT = re.compile(
    r"equip|^eqpt?|asset|^machine|serial|^tag(?:no|number|id|name)|^unit(?:no|number|id)?$"
    r"|^vehicle|^fleet(?:no|number|id)|^rego|^vin$|^equnr$|sortfield|technicalobject|techident"
)
# `Equipment description` holds words such as `pump`, which identify nothing.
_ATTRIBUTE = re.compile(
    r"desc|text|note|comment|type|class|categor|status|group|critical|cost|hours|date|time$|count$"
    r"|model|condition|priority|bezeichnung"
)
_FIRM_ENDINGS = LEGAL_FORMS | FIRM_WORDS | TRADES_AND_SITES
_LONGEST_NAME = 4
_SAMPLE = 200


def column_subject(name: str) -> Subject | None:
    """Tell from its heading what a column identifies, if anything."""
    key = "".join(filter(str.isalpha, fold(name)))
    if key.endswith("by") and _PERSON.search(key):
        return "person"
    if _ATTRIBUTE.search(key):
        return None
    if _PERSON.search(key):
        return "person"
    if _LOCATION.search(key):
        return "location"
    return "equipment" if _EQUIPMENT.search(key) or key == "tag" else None


def names_sites(heading: str) -> bool:
    return _SITE.search("".join(filter(str.isalpha, fold(heading)))) is not None


def is_full_name(value: str) -> bool:
    """Tell whether a value reads as a given name with a family name, in either order."""
    written = WORD.findall(value)
    if not 1 < len(written) <= _LONGEST_NAME or any(map(str.isdigit, value)):
        return False
    names = [judge_word(word) for word in written if len(word) > 1]
    # `Mark White` is a person, but `Day Shift` and `Main Gate` are not.
    return any(word.as_given > -2 and word.name_level > 1 for word in names) and all(
        word.name_level or not word.is_work_word for word in names
    )


def may_be_person(value: str) -> bool:
    """Also take `Blessing Moyo`, in which only one word is like a name."""
    words = [judge_word(word) for word in WORD.findall(value)]
    if not 1 < len(words) <= _LONGEST_NAME or any(map(str.isdigit, value)):
        return False
    is_firm = any(word.folded in _FIRM_ENDINGS for word in words[1:])
    return is_full_name(value) or (not is_firm and not all(word.is_ordinary for word in words))


def holds_people(values: Iterable[str]) -> bool:
    """Tell whether most of a column's distinct values are full names, whatever its heading."""
    sample = list(islice(filter(None, values), _SAMPLE))
    return 2 * sum(map(is_full_name, sample)) > len(sample)
