"""Where a sentence only mentions what happened, on its way to an answer: …が抜けたとのご連絡をいただき、."""

import re
from collections.abc import Iterator, Sequence

from summarizer.pruning import grammar
from summarizer.pruning.endings import Ending
from summarizer.pruning.forms import Form, Kind, is_a_supposition
from summarizer.pruning.phrases import Phrases
from summarizer.pruning.scopes import is_a_channel
from summarizer.pruning.sentence import Parsed
from summarizer.text.clauses import FUNCTION_PARTS
from summarizer.text.words import Word

_REPORTS = ("という", "との")
_MATTERS = frozenset(["件", "点", "問題"])
_EXPLAINS = re.compile("(?:から|ため|せい|によるもの)[でだと]")


def framed_endings(phrases: Phrases, parsed: Parsed, words: Sequence[Word]) -> Iterator[Ending]:
    """Each such clause with the noun that frames it, which says whose claim it is. That of …たのは…からだ is a fact."""
    bounds, heads, forms = phrases
    firsts = list(range(len(forms)))
    governed = next((at + 1 for at in range(len(forms)) if _governs(parsed, at)), len(forms))
    for at, form in enumerate(forms):
        if at < len(forms) - 1:
            firsts[heads[at]] = min(firsts[heads[at]], firsts[at])
        if firsts[at] >= governed:
            continue
        is_denied = form.negated or (heads[at] >= 0 and forms[heads[at]].negated)  # …との報告はない
        if at and heads[at - 1] == at and _frames(forms[at - 1], form) and not is_denied:
            stop = next((each for each in range(*bounds[at : at + 2]) if words[each].fields[0] in FUNCTION_PARTS), None)
            if stop is not None and stop > bounds[at]:
                yield Ending(at, stop, first=firsts[at])
        elif form.text.endswith("たのは") and _is_explained(forms[at + 1 :]):
            yield Ending(at, bounds[at] + form.last - 1, first=firsts[at])


def _governs(parsed: Parsed, at: int) -> bool:
    """Whether all that follows is somebody's claim, a supposition or a drill."""
    form = parsed.forms[at]
    is_claimed = form.kind == Kind.SOURCE and not is_a_channel(parsed, at)
    return is_claimed or is_a_supposition(form) or bool(grammar.UNREAL.search(form.text))


def _frames(clause: Form, noun: Form) -> bool:
    if not clause.predicate or grammar.SUPPOSITION.search(noun.text) or grammar.HEDGE.search(noun.text):
        return False
    if noun.kind == Kind.GENITIVE and noun.sense != "telling":
        return False  # in …という穴の位置 the clause is the next noun's
    return clause.text.endswith(_REPORTS) or (clause.kind == Kind.RELATIVE and noun.key in _MATTERS)


def _is_explained(rest: Sequence[Form]) -> bool:
    return bool(_EXPLAINS.search("".join([form.text for form in rest[-4:]])))
