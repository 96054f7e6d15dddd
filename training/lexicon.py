"""Counting, in parsed text, which nouns seldom stand alone and which verbs take an object."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from summarizer.pruning.forms import MODIFIERS, Kind
from summarizer.pruning.prunable import Prunable
from summarizer.text.clauses import tag
from summarizer.text.tokens import Tokenizer

_LEAST_COUNT = 5
# The share of a word's uses in which it must have a dependent of that kind.
_SHARES = {"relational": (Kind.GENITIVE, 0.65), "contentful": (Kind.RELATIVE, 0.5), "transitive": (Kind.OBJECT, 0.3)}
# 疑い has now a genitive and now a clause, but hardly ever neither.
_NEVER_ALONE, _AT_TIMES, _EITHER = 0.9, 0.2, 0


def write_lexicon(bodies: Iterable[str], tokenizer: Tokenizer, path: Path) -> None:
    uses: Counter[tuple[str, bool]] = Counter()
    having: Counter[tuple[str, bool, int]] = Counter()
    for body in bodies:
        seen, had = set(), set()
        prunables = list(map(Prunable, tag(body, tokenizer)))
        Prunable.parse_together(prunables)
        for prunable in prunables:
            if prunable.phrases:
                _, heads, forms = prunable.phrases
                # A word counts once in a text, by its first use: later ones lean on that.
                first = {
                    at for at, form in enumerate(forms) if (form.key, form.predicate) not in seen and not form.passive
                }
                words = {at: (forms[at].key, forms[at].predicate) for at in first}
                seen |= set(words.values())
                had |= {(*words[head], form.kind) for form, head in zip(forms, heads, strict=True) if head in words}
        uses.update(seen)
        having.update(had | {(key, is_verb, _EITHER) for key, is_verb, kind in had if kind in MODIFIERS})

    def least(key: str, share: float) -> float:
        return _AT_TIMES if having[key, False, _EITHER] >= _NEVER_ALONE * uses[key, False] > 2 * _LEAST_COUNT else share

    lexicon = {
        name: sorted(
            key
            for (key, is_verb), count in uses.items()
            if is_verb != (kind in MODIFIERS)
            and count >= _LEAST_COUNT
            and having[key, is_verb, kind] >= (share if is_verb else least(key, share)) * count
        )
        for name, (kind, share) in _SHARES.items()
    }
    path.write_text(json.dumps(lexicon, ensure_ascii=False) + "\n", encoding="utf-8")
