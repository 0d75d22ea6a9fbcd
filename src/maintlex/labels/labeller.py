"""The keyword labeller: cleans texts, then labels them from a taxonomy."""

from collections.abc import Iterable
from typing import Self

from maintlex.core.edits import Edit, apply_edits, unmask
from maintlex.labels.keywords import Label, keyword_spans, label_text
from maintlex.labels.taxonomy import Taxonomy, load_taxonomy
from maintlex.normalise.normaliser import Location, Normaliser


class Labeller:
    """Names the fault and the action in work orders. Make one with `Labeller.load()`."""

    def __init__(self, taxonomy: Taxonomy, normaliser: Normaliser) -> None:
        self.taxonomy = taxonomy
        self.normaliser = normaliser

    @classmethod
    def load(
        cls,
        taxonomy: Location = "general",
        *,
        glossary: Location | Iterable[Location] = (),
        clean_model: Location | None = None,
    ) -> Self:
        """Open a taxonomy by name or file, with the glossaries and model that clean the texts."""
        return cls(load_taxonomy(taxonomy), Normaliser.load(clean_model, glossary=glossary))

    def label(self, texts: Iterable[str]) -> list[Label]:
        """Return the label of each text in a batch."""
        texts = [texts] if isinstance(texts, str) else list(texts)
        distinct = list(dict.fromkeys(texts))
        edits = self.normaliser.explain_all(distinct)
        labels = dict(zip(distinct, map(self.label_edited, distinct, edits), strict=True))
        return [labels[text] for text in texts]

    def label_edited(self, text: str, edits: list[Edit]) -> Label:
        """Label a text whose edits are known already."""
        # The taxonomy's words win over the model, or a site's own keyword could be "corrected"
        # or masked before it is seen. A glossary is the user's word too, so it still applies.
        if edits and (spans := keyword_spans(text, self.taxonomy)):
            glossary = self.normaliser.glossary
            defined = {edit[:2] for edit in glossary.edits(text)} if glossary else set()
            covered = {position for start, end in spans for position in range(start, end)}
            edits = [
                edit
                for edit in edits
                if edit[:2] in defined or covered.isdisjoint(range(edit.start, edit.end))
            ]
        return label_text(apply_edits(text, unmask(text, edits, ())), self.taxonomy)
