"""Plant names, firms and contact details in real work orders.

The values come from Mimesis, which played no part in building the recognisers. Each name, host
text and sentence frame belongs to the development set or to the test set, never to both.
"""

import random
import re
import sys
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from mimesis import Address, Finance, Internet, Locale, Person
from privacy_frames import DEVELOPMENT, TEST
from public_data import data_folder

from maintlex.tables import open_table
from maintlex.text.tokens import RUN, fold

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from train_name_model import training_names

LOCALES = ("en", "en", "en", "en-gb", "en-au", "de", "es", "fr", "it", "nl", "pl", "pt", "sv", "tr")
ENGLISH = ("en", "en-gb", "en-au", "en-ca")
SHARES = {"unseen name": 5, "common name": 2, "firm": 2, "contact": 1, "address": 1}
# These say what kind of thing a value is, and identify nobody.
GENERIC = re.compile(
    "pty|ltd|limited|inc|llc|co|corp|corporation|company|group|plc|gmbh|the|and|of|s|mr|mrs|ms"
    "|services|hydraulics|plumbing|electrical|engineering|hire|street|st|road|rd|avenue|ave|drive"
    "|lane|court|place|way|https?|www"
)


class Planted(NamedTuple):
    source: str
    kind: str
    text: str
    value: str
    host: str

    @property
    def secret_words(self):
        return [word for word in RUN.findall(fold(self.value)) if not GENERIC.fullmatch(word)]


def in_split(value, split):
    return (crc32(fold(value).encode()) % 3 == 0) == (split == "development")


def host_texts(split):
    def column(path, name):
        with open_table(data_folder() / path) as table:
            return list(dict.fromkeys(table.read().texts(name)))

    aviation = column("aviation/Engine.csv", "Text") + column(
        "aviation/Depressurization.csv", "Text"
    )
    sources = {
        "excavator": column("excavator/excavator_raw.csv", "OriginalShorttext"),
        "aviation": aviation,
    }
    # The recognisers' false alarms were read on every third text, so those are for development.
    return {
        source: [t for i, t in enumerate(texts) if t and (i % 3 == 0) == (split == "development")]
        for source, texts in sources.items()
    }


class Values:
    def __init__(self, split):
        self.split = split
        self.random = random.Random(split)
        self.trained_on = set().union(*training_names())
        self.people = {code: Person(Locale(code), seed=split) for code in {*LOCALES, *ENGLISH}}
        self.addresses = {code: Address(Locale(code), seed=split) for code in ENGLISH}
        self.finance = {code: Finance(Locale(code), seed=split) for code in ENGLISH}
        self.internet = Internet(seed=split)

    def _draw(self, make):
        return next(value for value in iter(make, None) if in_split(value, self.split))

    def _name(self, role, unseen):
        while True:
            person = self.people[self.random.choice(LOCALES if unseen else ENGLISH)]
            name = self._draw(getattr(person, role))
            words = set(RUN.findall(fold(name)))
            if self.trained_on.isdisjoint(words) if unseen else words <= self.trained_on:
                return name

    def person(self, unseen):
        given, family = self._name("first_name", unseen), self._name("last_name", unseen)
        forms = [f"{given} {family}"] * 4 + [given] * 3 + [family, f"{family}, {given}"]
        forms += [f"{given[0]}. {family}", f"{given[0]} {family}", f"{given} {family[0]}"]
        return self.random.choice([*forms, f"Mr {family}"])

    def firm(self):
        if self.random.random() < 0.5:
            return self._draw(self.finance[self.random.choice(ENGLISH)].company)
        ending = self.random.choice(
            ["", "", "Pty Ltd", "Inc", "Hydraulics", "Plumbing", "Electrical Services", "Hire"]
        )
        first, second = (self._name("last_name", True) for _ in range(2))
        coined = first[:4] + self.random.choice(["tech", "co", "ex", "tron", second[-4:].lower()])
        return f"{self.random.choice([first, coined, f'{first} & {second}'])} {ending}".strip()

    def contact(self):
        person = self.people[self.random.choice(LOCALES)]
        makers = [person.phone_number] * 3 + [person.email] * 2
        return self._draw(self.random.choice([*makers, self.internet.url, self.internet.ip_v4]))

    def address(self):
        return self._draw(self.addresses[self.random.choice(ENGLISH)].address)

    def of_kind(self, kind):
        if kind.endswith("name"):
            return self.person(unseen=kind == "unseen name")
        return getattr(self, kind)()


def plant(split):
    """Return one planted text for each host text of the split, in a seeded order."""
    values = Values(split)
    frames = DEVELOPMENT if split == "development" else TEST
    planted = []
    for source, texts in host_texts(split).items():
        for host in texts:
            (kind,) = values.random.choices(list(SHARES), list(SHARES.values()))
            value = values.of_kind(kind)
            frame = values.random.choice(frames["person" if kind.endswith("name") else kind])
            # Most sites type in one case, which takes away the capital that marks a name.
            letters = [c for c in host if c.isalpha()]
            if sum(map(str.isupper, letters)) > 0.7 * len(letters):
                frame, value = frame.upper().replace("{TEXT}", "{text}"), value.upper()
            elif values.random.random() < 0.5:
                value = value.lower()
            planted.append(Planted(source, kind, frame.format(value, text=host), value, host))
    values.random.shuffle(planted)
    return planted
