"""Where a long sentence can end early, because what it has said so far is a fact whatever follows."""

import re
from collections.abc import Iterator, Sequence

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import Phrase, Role
from summarizer.report.meaning.scope import has_happened

# A shorter sentence makes one point, and its point is at its end.
MIN_CHARS = 60

_CAME_TO_LIGHT = re.compile(
    r"(?:こと|事)が(?:[0-9]+[月日]|まで|に|[^がをはも]{0,12}で)*(?:[分わ判]かっ|分っ|判明し|明らかになっ|発覚し)た"
)
_INCIDENT = re.compile("(?:事件|事故|問題)(?:で|について)")
_INCIDENT_OCCURRED = re.compile("(?:事件|事故|トラブル|騒ぎ)が(?:あっ|起き|起こっ|発生し)た")
_OPENING_ROLES = frozenset([Role.TOPIC, Role.SUBJECT, Role.SOURCE, Role.TIME, Role.SETTING, Role.CONNECTIVE])
_REVERSAL = re.compile("しかし|ものの|のに$|再び|再度|撤回|取り消|訂正|誤り")


def early_endings(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """Each is the sentence up to some predicate, as a sentence of its own."""
    root = phrases[-1]
    if root.end - phrases[0].start < MIN_CHARS or root.negated or not has_happened(root):
        return
    for index, phrase in enumerate(phrases[:-1]):
        if phrase.role is Role.CHAIN:
            ending, crossing = _chained_event(phrases, index), _OPENING_ROLES
        elif phrase.role is Role.RELATIVE and phrase.tokens[-1].lemma == "た":
            ending, crossing = _presupposed_event(phrases, index)
        else:
            continue
        before = phrases[:index]
        if (
            ending
            and all(each.head <= index or each.role in crossing for each in before)
            and any(each.role in (Role.TOPIC, Role.SUBJECT) and each.head >= index for each in before)
        ):
            yield [*(each._replace(head=index) if each.head > index else each for each in before), ending]


def _chained_event(phrases: Sequence[Phrase], index: int) -> Phrase | None:
    """火災が発生し、… as 火災が発生。 Nothing later may hedge it, quote it or take it back."""
    phrase = phrases[index]
    tokens = phrase.tokens
    if not (phrase.comma and len(tokens) > 1 and tokens[-1].surface == "し" and tokens[-2].pos3 == "サ変可能"):
        return None
    rest = phrases[index + 1 :]
    if any(each.role in (Role.QUOTE, Role.CONTRAST, Role.CONDITION) or _REVERSAL.search(each.text) for each in rest):
        return None
    if phrase.head != len(phrases) - 1 and phrases[phrase.head].role is not Role.CHAIN:
        return None
    if lexicon.HEDGE.search("".join(each.text for each in rest)) or any(each.stem in ("こと", "事") for each in rest):
        return None
    if len(tokens[-2].surface) < 2:
        return None
    return _as_root(phrase, len(tokens) - 1)


def _presupposed_event(phrases: Sequence[Phrase], index: int) -> tuple[Phrase | None, frozenset[Role]]:
    """…したことが分かった and …した事故で、 take the event for granted. Also: what may open both it and the sentence."""
    phrase, noun = phrases[index], phrases[index + 1]
    rest = "".join(each.text for each in phrases[index + 1 :])
    if _CAME_TO_LIGHT.fullmatch(rest):
        return _as_root(phrase, len(phrase.tokens)), frozenset([Role.SOURCE, Role.CONNECTIVE, Role.TOPIC])
    if _INCIDENT_OCCURRED.fullmatch(rest):
        return _as_root(phrase, len(phrase.tokens)), _OPENING_ROLES
    if noun.comma and _INCIDENT.fullmatch(noun.text) and not re.search("起[きこ]|発生|あっ|なっ", phrase.text):
        return _as_root(phrase, len(phrase.tokens)), frozenset([Role.SOURCE, Role.CONNECTIVE])
    return None, frozenset()


def _as_root(phrase: Phrase, length: int) -> Phrase:
    """`tokens` keep the whole predicate, which gives the tense; `end` is where the text stops."""
    end = phrase.tokens[length - 1].end
    glosses = tuple(gloss for gloss in phrase.glosses if gloss[1] <= end)
    return phrase._replace(end=end, head=-1, role=Role.ROOT, comma=False, glosses=glosses)
