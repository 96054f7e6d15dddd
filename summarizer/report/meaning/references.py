"""What 同社, その and the like refer to, in their own sentence or the one before."""

import re
from collections.abc import Iterator, Sequence

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Need, Phrase, Role, is_clause_end

_DAY = re.compile("[0-9]日")
_PREAMBLE = frozenset([Role.SOURCE, Role.TIME, Role.CONNECTIVE])


def antecedents(phrases: Sequence[Phrase], index: int) -> Iterator[Need]:
    """同市 keeps the nearest 市 before it, 同日 the date, 同社 the first name; その the phrase and clause before."""
    phrase = phrases[index]
    if phrase.role is Role.CONNECTIVE or not lexicon.ANAPHOR.match(phrase.text):
        return
    earlier = [at for at in range(index) if phrases[at].role not in _PREAMBLE]
    if phrase.role is Role.TIME or phrase.text[0] == "翌" or phrase.text[0].isdigit():
        dates = [at for at in range(index) if phrases[at].role is Role.TIME or _DAY.search(phrases[at].text)]
        referred = dates[-1:] + earlier[-1:] * (phrase.text[0] != "同")
    elif phrase.text[0] == "同":
        kin = [at for at in earlier if phrase.text[1:2] in phrases[at].stem and phrases[at].text[0] != "同"]
        referred = (
            kin[-1:]
            or [at for at in earlier if phrases[at].specific and phrases[at].role in SUBJECT_ROLES][:1]
            or earlier
            or [at for at in range(index) if phrases[at].role is Role.SOURCE]
        )
    else:
        referred = earlier[-1:] + [at for at in earlier if is_clause_end(phrases[at])][-1:]
    yield from ((index, at) for at in referred)


def leans_back(phrases: Sequence[Phrase], index: int, optional: bool) -> bool:
    """Whether the phrase may refer to something that is not shown with it."""
    phrase = phrases[index]
    opening = all(earlier.role in _PREAMBLE or earlier.role is Role.TOPIC for earlier in phrases[:index])
    if phrase.role is Role.CONNECTIVE:
        return opening
    if not lexicon.ANAPHOR.match(phrase.text):
        return False
    return optional or (opening and not any(earlier.named for earlier in phrases[:index] if earlier.role is Role.TOPIC))
