"""What keeps happening, how often, why, and whether it is growing."""

from dataclasses import dataclass
from typing import Any

from summarizer.patterns.facets import Facet
from summarizer.patterns.periods import Period
from summarizer.summary import SummarySentence


@dataclass(frozen=True, slots=True)
class Pattern:
    """Reports that tell of the same thing. `label` is a phrase from one of them, and `sentence` a quotation.

    `causes` and `actions` are patterns among these reports. `standouts` are the metadata values that are unusually
    common in them. `key` names the pattern among those of one set of hits.
    """

    label: str
    document_ids: tuple[str, ...]
    sentence: SummarySentence
    causes: tuple["Pattern", ...] = ()
    actions: tuple["Pattern", ...] = ()
    periods: tuple[Period, ...] = ()
    rising: bool = False
    standouts: tuple[Facet, ...] = ()
    key: str = ""

    @property
    def count(self) -> int:
        return len(self.document_ids)

    @property
    def placed(self) -> int:
        """How many of the reports the periods hold. An undated one is in none."""
        return sum(each.hits for each in self.periods)

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "count": self.count,
            "document_ids": list(self.document_ids),
            "sentence": self.sentence.to_json(),
            "causes": [each.to_json() for each in self.causes],
            "actions": [each.to_json() for each in self.actions],
            "periods": [each.to_json() for each in self.periods],
            "rising": self.rising,
            "standouts": [{"name": name, "value": value, "count": hits} for name, value, hits in self.standouts],
        }
