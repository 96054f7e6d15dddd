"""Where a sentence may end before its writer ended it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from summarizer.pruning import grammar
from summarizer.pruning.forms import LINKS, MODIFIERS, SUBJECTS, Kind, is_a_supposition
from summarizer.pruning.lexicon import lexicon
from summarizer.pruning.phrases import Phrases, first_half_of
from summarizer.pruning.sentence import is_past
from summarizer.text import guesses
from summarizer.text.words import Word, tells_of_harm, wording_of

_STATIVE = frozenset(["た", "居る", "有る", "ない", "無い", "過ぎる"])
_TAKES_TA = ("サ行変格", "カ行変格", "上一段", "下一段", "五段-サ行", "助動詞-レル")
_FINDING_PHRASES = 8
_THE_CASE = ("本", "今回の", "原因")  # 本事故は…したものである is no sentence without its end
_ARGUMENTS = frozenset([Kind.OBJECT, Kind.CASE, Kind.QUOTE, Kind.OTHER, Kind.GENITIVE, Kind.RELATIVE])


class Ending(NamedTuple):
    """The sentence stops after phrase `root`, whose words end at `stop`; `tense` are words borrowed from its end.

    Unless it `closes`, it ends as the clause did (…が外れ), and is a quotation but no sentence. The phrases that are
    `astray` belong to what is cut off, and so do all before `first`.
    """

    root: int
    stop: int
    tense: tuple[int, int] | None = None
    closes: bool = True
    astray: Sequence[int] = ()
    first: int = 0


def whole_ending(phrases: Phrases, words: Sequence[Word]) -> Ending:
    """Without a closing もの, or ことが分かった, which add nothing to a past tense."""
    bounds, _, forms = phrases
    if (
        len(forms) > 1
        and forms[-1].text in ("もの", "ものである", "ものです")
        and words[bounds[-2] - 1].fields[5] == "た"
        and not _ends_in_a_guess(phrases, words)
        # The aside of 落下したもの（1名死亡） may be all that tells of the harm.
        and tells_of_harm(words[bounds[-2] :]) <= tells_of_harm(words[bounds[max(len(forms) - 3, 0)] : bounds[-2]])
        and not (forms[0].kind == Kind.TOPIC and forms[0].text.startswith(_THE_CASE))
    ):
        return Ending(len(forms) - 2, bounds[-2])
    if len(forms) > 3 and forms[-2].text[-1] != "と" and grammar.CAME_TO_LIGHT.search(forms[-2].text + forms[-1].text):
        for at in range(len(forms) - 2, max(len(forms) - _FINDING_PHRASES, 0), -1):
            is_the_whole = forms[at].text == "ことが" and all(
                head <= at or form.comma for head, form in zip(phrases.heads[:at], forms, strict=False)
            )
            is_over = words[bounds[at] - 1].fields[5] == "た"  # 漏れている would seem to be going on still
            if is_the_whole and is_over and not any(form.kind in LINKS for form in forms[at:]):
                return Ending(at - 1, bounds[at], astray=_times_of_finding(phrases, at))
    return written_ending(phrases)


def written_ending(phrases: Phrases) -> Ending:
    return Ending(len(phrases.forms) - 1, phrases.bounds[-1])


def _times_of_finding(phrases: Phrases, finding: int) -> list[int]:
    """The day of 12日、…していたことが分かった would pass for that of the deed."""
    _, heads, forms = phrases
    times = [at for at, form in enumerate(forms[:finding]) if form.kind == Kind.TIME and form.comma]
    return [at for at in times if heads[at] > finding or forms[heads[at]].sense == "inquiry"]


def early_ending(phrases: Phrases, words: Sequence[Word], root: int) -> Ending | None:
    """None where what follows could hedge, quote, suppose or undo the clause that ends at this phrase."""
    bounds, _, forms = phrases
    form = forms[root]
    if form.kind not in LINKS or not _stands_alone(phrases, root) or _ends_in_a_guess(phrases, words):
        return None
    own = words[bounds[root] : bounds[root + 1]]
    if form.last + 1 < len(own) and own[form.last + 1].surface == "(" and form.last + 1 not in dict(form.remarks):
        return None  # 転落し（推定）、
    if not form.predicate and root and words[bounds[root] - 1].fields[5] == "た":
        return Ending(root - 1, bounds[root]) if _only_wraps(phrases, root) else None
    last = bounds[root] + form.last
    verb = next((at for at in range(last, bounds[root] - 1, -1) if words[at].fields[4]), None)
    if verb is not None and form.kind != Kind.CHAIN:
        verb -= words[verb].surface == "で" and verb > bounds[root] + 1  # ので is tagged as の and a copula
        verb = next((at for at in range(verb, bounds[root] - 1, -1) if words[at].fields[4]), verb)
        if words[verb].surface == "な":
            return Ending(root, verb)
        if words[verb].fields[5] in _STATIVE or words[verb].fields[0] == "形容詞":
            return Ending(root, verb + 1)
    elif verb is not None and (tense := _tense(words, phrases)) and _takes_ta(words, verb):
        return Ending(root, verb + 1, tense)
    return Ending(root, last + 1, closes=False)


def _ends_in_a_guess(phrases: Phrases, words: Sequence[Word]) -> bool:
    """As 墜落したもの（推測） does. After a noun, 500万円（推定）, it is only the noun that is guessed."""
    last = phrases.forms[-1]
    aside = words[phrases.bounds[-2] + last.last + 1 :]
    return (
        len(aside) > 2 and (last.predicate or last.formal) and bool(guesses.CLOSES_AN_ASIDE.search(wording_of(aside)))
    )


def _only_wraps(phrases: Phrases, root: int) -> bool:
    """Whether the clause is whole without this noun: 流出した事故で, but not 倒れた木で or 港で起きた…事故で."""
    _, heads, forms = phrases
    noun = forms[root]
    wraps = noun.kind != Kind.OCCASION or noun.sense in ("accident", "bad", "wrong") or noun.key in lexicon().contentful
    others = [forms[at].kind for at in range(root - 1) if heads[at] == root or forms[at].sense == "arising"]
    return wraps and MODIFIERS.isdisjoint(others)


def _stands_alone(phrases: Phrases, root: int) -> bool:
    _, heads, forms = phrases
    own, later = forms[root], forms[root + 1 :]
    rest, before = "".join([form.text for form in later]), "".join([form.text for form in forms[: root + 1]])
    may_happen = bool(grammar.POSSIBILITY.search(rest[-14:]))
    if may_happen and own.kind == Kind.REASON:
        rest = rest if "た可能性" in rest else rest.replace("可能性", "")  # a guess at the past, or a risk
    elif not is_past(forms) and not (own.past and own.kind != Kind.CHAIN):
        return False
    elif may_happen and own.kind == Kind.OCCASION and not is_past(forms):
        return False  # in 操作した際、低下するおそれがある nobody has done so yet
    if grammar.HEDGE.search(rest) or grammar.PASSING.search(before) or grammar.OBLIGATION.search(rest[-8:]):
        return False
    if not may_happen and any(form.kind == Kind.QUOTE or is_a_supposition(form) for form in forms):
        return False
    if own.key == "受ける" and forms[root - 1].text == "ことを":
        return False  # 報じられたことを受け、
    if own.kind == Kind.REASON and (Kind.REASON, Kind.CONNECTIVE) in pairwise([form.kind for form in forms[:root]]):
        return False  # of Aのため、また、Bのため、 A is not the reason for B
    above = heads[root]
    while not may_happen and above < len(forms) - 2:
        if forms[above].kind not in LINKS:
            return False
        above = heads[above]
    has_subject = any(heads[at] == root and forms[at].kind == Kind.SUBJECT for at in range(root))
    if own.kind == Kind.CHAIN and not has_subject and first_half_of(forms, root):
        return False
    is_first = not any(form.kind in LINKS and form.comma for form in forms[:root])
    return not any(
        heads[at] > root and (form.kind in _ARGUMENTS or (form.kind in SUBJECTS and has_subject and is_first))
        for at, form in enumerate(forms[:root])
    )


def _tense(words: Sequence[Word], phrases: Phrases) -> tuple[int, int] | None:
    """The た that ends the sentence."""
    ending = whole_ending(phrases, words)
    last = phrases.bounds[ending.root] + phrases.forms[ending.root].last
    return (last, last + 1) if words[last].surface == "た" else None


def _takes_ta(words: Sequence[Word], verb: int) -> bool:
    """し takes た as it is, and so does whatever took て: 当たっ(て). 当たり would have to change."""
    return words[verb + 1].surface == "て" or (
        words[verb].fields[3].startswith(_TAKES_TA) and "連用" in words[verb].fields[4]
    )
