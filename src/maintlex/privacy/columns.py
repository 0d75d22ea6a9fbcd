"""Which columns of an export name people, firms, equipment and places in a plant."""

import re
from typing import Literal

from maintlex.recognisers.word_model import fold

Subject = Literal["person", "equipment", "location"]

_PERSON = re.compile(
    r"(?<!stand)(?<!sort)(?<!due)(?<!near)by(?:name|id|user)?$|assign(?:ee|edto)|responsible"
    r"|person|employee|technician|mechanic$|fitter|supervisor|foreman|request[eo]r|originator"
    r"|reporter|author$|^owner|operator|planner$|inspector|engineer$|manager|^contact|caller"
    r"|^(?:lead|tech|user|userid|username|worker|staff|driver|tenant|name|labou?r|laborcode)$"
    r"|(?:first|last|given|family|full|sur|user|tech|tenant|driver|worker|staff)name|onbehalfof"
    r"|vendor|supplier|contractor|customer|client|^company|email|phone|^mobile"
    r"|^(?:ernam|aenam|qmnam|uname|pernr)$|(?:erfasst|angelegt|geandert|gemeldet)von|melder"
    r"|bearbeiter|mitarbeiter|erfasser|verantwortlich|lieferant"
)
_LOCATION = re.compile(r"func(?:t|tional)?loc|floc|^location|tplnr|techn(?:ischer)?platz|systemloc")
_EQUIPMENT = re.compile(
    r"equip|^eqpt?|asset|^machine|serial|^tag(?:no|number|id|name)|^unit(?:no|number|id)?$"
    r"|^vehicle|^fleet(?:no|number|id)|^rego|^vin$|^equnr$|sortfield|technicalobject|techident"
)
# `Equipment description` holds words such as `pump`, which identify nothing.
_ATTRIBUTE = re.compile(
    r"desc|text|note|comment|type|class|categor|status|group|critical|cost|hours|date|time$|count$"
    r"|model|condition|priority|bezeichnung"
)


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
