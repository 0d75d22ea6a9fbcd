"""Whether a finding ends a life: the part itself was changed, and not just meant to be."""

import re
from collections.abc import Sequence

from maintlex.labels.label import Finding, Label, WorkKind
from maintlex.reliability.records import Mention

_REACH = 80  # Characters to each side of a word.
_CHANGING = re.compile(r"(?:remov\w+ and )?(?:replac|renew|chang|swap|exchang)\w*(?: out| over)?")
_CLAUSE_END = re.compile(r"[,;:!?()&+\n]|\.\s|\s-|-\s|\b(?:and|then|so)\b", re.I)
_ANOTHER = re.compile(r"\b(?:new|replacement|rebuilt|overhauled|recon\w*|exchange)\b", re.I)
_ONLY_PREPARING = re.compile(
    r"\b(?:quot\w+|pric\w+|estimate|(?<!work )(?<!of )order\w*|purchas\w+|buy|procure|source|supply"
    r"|prep\w*|parts|spares|kit|materials?|insp\w*|check|chk|assess|measure)\b"
    r"(?:.*\b(?:for|to)\b.*|\s+(?:an?\s+)?(?=replacement|new)\w+)$",
    re.I,
)
_NOT_YET = re.compile(
    r"\b(?:may|might|will|would|consider|recommend\w*|if|whether)\b(?!\s*(?:not|\d))", re.I
)
_CONDITIONAL = re.compile(
    r"\b(?:if|when|once|(?:as|where) (?:req|nec|need)\w*|next (?:service|svc|shut\w*|pm)|later)\b",
    re.I,
)
_CALLED_OFF = re.compile(
    r"\b(?:cancell?(?:ed)?|canx|deferred|postponed|raised in error"
    r"|(?:not|no longer) (?:req(?:uire)?'?d|needed|done|carried out))\b",
    re.I,
)
_SPARE = re.compile(r"\bspare\s+$", re.I)
_EVERY = re.compile(r"\b(?:both|all)\s+(?:\S+\s+){0,2}$", re.I)
_EVERY_SIDE = re.compile(r"\b(?:both|all) (?:sides|ends|positions)\b", re.I)
_PLURAL = re.compile(r"(?:[^su\W]'?s|teeth)\W*$", re.I)


def read_mentions(
    texts: Sequence[str], labels: Sequence[Label], kinds: Sequence[WorkKind]
) -> list[list[Mention]]:
    """Return what each order says of its components. `texts` are those that were labelled."""
    known: dict[tuple[str, WorkKind], list[Mention]] = {}
    for text, label, kind in zip(texts, labels, kinds, strict=True):
        if (text, kind) not in known:
            known[text, kind] = _mentions(text, label.findings, kind == "planned")
    return [known[key] for key in zip(texts, kinds, strict=True)]


def _mentions(text: str, findings: Sequence[Finding], planned: bool) -> list[Mention]:
    """Return one mention for each component of an order, in the order of its findings."""
    called_off = _CALLED_OFF.search(text) is not None
    # In `replace hose on pump`, one verb cannot serve both the part and what it is on.
    holders = {(each.parent_at, each.activity_at) for each in findings}
    mentions: dict[tuple[str, str, str], Mention] = {}
    for finding in findings:
        if not finding.component or not finding.component_at:
            continue
        start, end = finding.component_at
        name = finding.component, finding.parent, finding.position
        known = mentions.get(name) or Mention(
            *name,
            planned=planned,
            system=finding.system,
            plural=bool(_PLURAL.search(text[start:end])) and not finding.component.endswith("s"),
            every=bool(
                _EVERY.search(_before(text, start)) or _EVERY_SIDE.search(_after(text, end))
            ),
        )
        replaced = (
            (finding.component_at, finding.activity_at) not in holders
            and not (called_off and not _is_done(finding))
            and _is_change(text, finding)
        )
        mentions[name] = known._replace(
            replaced=known.replaced or replaced, faulty=known.faulty or bool(finding.fault)
        )
    return list(mentions.values())


def _is_change(text: str, finding: Finding) -> bool:
    if not (finding.activity_at and finding.component_at):
        return False
    start, end = finding.activity_at
    if finding.action.startswith("Install"):
        # A first fitting, or the same part put back, reads the same but for a word like `new`.
        if not _ANOTHER.search(_before(text, start) + text[start:end] + _after(text, end)):
            return False
    elif not (finding.action.startswith("Replace") or _CHANGING.fullmatch(finding.activity)):
        return False
    places = filter(None, (finding.component_at, finding.parent_at))
    if any(_SPARE.search(_before(text, place[0])) for place in places):
        return False
    lead = _before(text, start)
    return _is_done(finding) or not (
        _ONLY_PREPARING.search(lead + text[start:end])
        or _NOT_YET.search(lead)
        or _CONDITIONAL.search(_after(text, end))
    )


def _is_done(finding: Finding) -> bool:
    return finding.action.endswith("ed")


def _before(text: str, start: int) -> str:
    """Return the start of the clause that `start` is in."""
    return _CLAUSE_END.split(text[max(0, start - _REACH) : start])[-1]


def _after(text: str, end: int) -> str:
    return _CLAUSE_END.split(text[end : end + _REACH], maxsplit=1)[0]
