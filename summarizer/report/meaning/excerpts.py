"""Stretches of a long sentence that are facts by themselves, whatever comes before or after."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.clauses import attribution
from summarizer.report.meaning.frames import OPENING, PREAMBLE, unframed, up_to
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Phrase, Role, has_happened, relative_partner, text_of
from summarizer.report.meaning.scope import Reading
from summarizer.report.point import tells_of_trouble
from summarizer.summary import Span

_INCIDENT_OCCURRED = re.compile(f"{lexicon.INCIDENT.pattern}が(?:あっ|あり|起き|起こっ|起こり|発生し)(?:まし)?た")
_CASE_AT_HAND = re.compile("(?:事件|事故|問題|訴訟|裁判)で")
_REVERSAL = re.compile(
    "しかし|ものの|のに$|再び|再度|再発|戻[っりし]|撤回|取り消|[訂修]正|誤り|^(?:こと|事|ため|ところ)"
)
_FOR_A_WHILE = re.compile("一[時度]は|一旦|いったん|当初|最初は")
_DOUBTED = re.compile("思[いうっわえ]|考え|推[定測察]|ではな|でな[いくか]|ではあり|か$|実際|誤|勘違")
_NO_HARM = re.compile("(?:[けケ][がガ]人?|怪我人?|負傷者|被害|影響)[はも](?:なかった|ありませんでした)$")
_CONFIRMED = re.compile("こと(?:を確認し|[にと](?:なっ|なり|し))(?:まし)?た")
_OTHER_GROUND = re.compile("(?:ため|から|せい)、?(?:では|じゃ|で)なく")
_PROPOSES = re.compile(f"計画|提[案言]|検討|要[望求]|目指|企画|約束|承認|{lexicon.DIRECTIVE.pattern}")
_SO_AS_TO = re.compile("ように?$|べく$")
_BECAUSE = re.compile("(?:た|んだ|ている|ています)(?:ため|ので)$")
_STATE = re.compile(
    "(?:お|あ|い|な)り$|てい$|ておらず$|^(?:続|加え|比べ|合わせ|併せ|含め|除|受け|向け|通じ|対し|関し|目指|記念|従|伴)"
    "|でき|出来|合わせ$|題し|称し|踏まえ|見据え|備え"
)
_SHORTEST_GROUND = 3
_MAIN_ROLES = frozenset([Role.CHAIN, Role.ADVERB, Role.SETTING])
# Only these classes have the same stem before た as before a comma.
_ONE_STEM = ("上一段", "下一段", "サ行変格", "五段-サ行", "助動詞-レル", "助動詞-ラレル")


class Excerpt(NamedTuple):
    """`tense` is the た of the sentence's last verb, where it completes an earlier verb that shares it."""

    phrases: list[Phrase]
    tense: Span | None = None


def excerpts(whole: Reading) -> Iterator[Excerpt]:
    """Each is part of the sentence, as a sentence of its own."""
    phrases = list(whole.phrases)
    root = phrases[-1]
    found = list(map(Excerpt, stated_ground(phrases)))
    if has_happened(root) and not root.negated:
        found += chained_events(phrases)
        for inner in (*unframed(phrases), *later_clause(whole)):
            found += (Excerpt(inner), *chained_events(inner))
    yield from (each for each in found if not hides_trouble(phrases, each.phrases))


def hides_trouble(whole: Sequence[Phrase], part: Sequence[Phrase]) -> bool:
    """針がゼロを指していた is true, but no summary of a sentence that ends in a burn."""
    return tells_of_trouble(text_of(whole)) and not tells_of_trouble(text_of(part))


def stated_ground(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """ベルトが切れたため、… and 資材が落ちたが、けが人はなかった state their first clause as a fact."""
    if not any(each.comma and each.role in (Role.REASON, Role.CONTRAST) for each in phrases):
        return
    if any(lexicon.SUPPOSITION.search(each.text) or _FOR_A_WHILE.match(each.text) for each in phrases):
        return
    # An opening date may be either clause's, so it goes.
    if phrases[0].role is Role.TIME and phrases[0].comma:
        phrases = _from(phrases, 1)
        if any(lexicon.ANAPHOR.match(each.text) or each.text.startswith(("前", "当日")) for each in phrases):
            return
    harmless = _NO_HARM.search(text_of(phrases[-2:]))
    for index in reversed(range(1, len(phrases) - 1)):
        phrase, later = phrases[index], phrases[index + 1]
        if later.role in (Role.CONTRAST, Role.QUOTE) or lexicon.HEDGE.search(later.text):
            return
        affirms = later.role is Role.REASON or _CONFIRMED.fullmatch(text_of(phrases[index + 1 :]))
        if _DOUBTED.search(later.text) or (not affirms and _REVERSAL.search(later.text)):
            return
        if not phrase.comma:
            continue
        if phrase.role is Role.REASON and _BECAUSE.search(phrases[index - 1].text + phrase.text):
            head = phrases[phrase.head]
            if harmless or not (head.role in (Role.ROOT, Role.CHAIN) or head.text.endswith("ず")):
                continue
            verb = index - (phrase.text == "ため")
            link = 0 if verb < index else 1 if phrase.text.endswith("ため") else 2
        elif harmless and phrase.role is Role.CONTRAST and phrase.text.endswith("たが"):
            verb, link = index, 1
        else:
            continue
        length = len(phrases[verb].tokens) - link
        if length > 0 and (kept := up_to(phrases, verb, length, PREAMBLE)) and _is_self_contained(kept):
            yield kept


def _is_self_contained(phrases: Sequence[Phrase]) -> bool:
    """A topic, or a subject set off by a comma, may belong to the part that goes: 班長は、ベルトが切れたため、…"""
    subjects = [each for each in phrases if each.role in SUBJECT_ROLES]
    if any(each.role is Role.TOPIC or each.comma for each in subjects):
        return False
    if any(each.role is Role.TIME and each.comma for each in phrases) or _OTHER_GROUND.search(text_of(phrases)):
        return False
    # In 班長がベルトが切れたため no clause ends between the two.
    for first, second in pairwise(at for at, each in enumerate(phrases) if each.role is Role.SUBJECT):
        if not any(each.predicate for each in phrases[first:second]):
            return False
    return len(phrases) >= _SHORTEST_GROUND and (
        _has_subject(phrases) or any(each.role is Role.OBJECT for each in phrases)
    )


def chained_events(phrases: Sequence[Phrase]) -> Iterator[Excerpt]:
    """火災が発生し、…した as 火災が発生した。 Nothing later may hedge it, quote it or take it back."""
    root = phrases[-1]
    *before, past = [token for token in root.tokens if token.end <= root.end]
    if past.surface != "た" or root.negated or any(lexicon.SUPPOSITION.search(each.text) for each in phrases):
        return
    polite = bool(before) and before[-1].lemma == "ます"
    tense = ((before[-1] if polite else past).start, past.end)
    # In …し、…する事故があった the clauses tell what the accident was.
    incident = len(phrases) - 3 if _INCIDENT_OCCURRED.fullmatch(text_of(phrases[-2:])) else -1
    for index in reversed(range(1, len(phrases) - 1)):
        phrase, later = phrases[index], phrases[index + 1]
        indirect = later.role is Role.QUOTE and later.stem[-1] not in "」』"
        hedged = lexicon.HEDGE.search(phrase.text + later.text)
        if indirect or hedged or later.role is Role.CONTRAST or _REVERSAL.search(later.text):
            return
        if not phrase.comma or not (phrases[phrase.head].role in (Role.ROOT, Role.CHAIN) or phrase.head == incident):
            continue
        if _may_be_embedded(phrases, index, incident) or any(_FOR_A_WHILE.match(each.text) for each in phrases[:index]):
            continue
        length, borrows = _finite_length(phrases, index, polite)
        if length and (kept := up_to(phrases, index, length, OPENING)) and _has_subject(kept):
            yield Excerpt(kept, tense if borrows else None)


def _may_be_embedded(phrases: Sequence[Phrase], index: int, incident: int) -> bool:
    """In 値上げし、増税すべきだと述べた the clause is half of what was said, and nothing was raised."""
    if any(lexicon.FUTURE.search(each.text) for each in phrases[:index]):
        return True
    # In 旧型を撤去し、新型の導入を提案した the removal may be part of the proposal.
    is_an_act = any(each.role is Role.OBJECT and each.head == index for each in phrases[:index])
    if is_an_act and any(_PROPOSES.match(each.text) for each in phrases[index + 1 :]):
        return True
    for at in range(index + 1, len(phrases) - 1):
        later, head = phrases[at], phrases[phrases[at].head]
        if _SO_AS_TO.search(later.text):
            return True
        if later.role is Role.RELATIVE and later.tokens[0].pos1 == "形容詞":
            continue
        if later.predicate and later.role not in _MAIN_ROLES and at != incident and not has_happened(later):
            is_a_thing = later.role is Role.RELATIVE and (head.named or head.role in SUBJECT_ROLES | {Role.GENITIVE})
            if not is_a_thing or lexicon.DEPENDENT_NOUN.search(head.stem):
                return True
    subjects = [each for each in phrases[:index] if each.role in SUBJECT_ROLES]
    borrows_subject = all(each.head != index for each in subjects) or any(
        each.role is Role.TOPIC or each.head > index for each in subjects
    )
    return borrows_subject and bool(relative_partner(phrases, index))


def _finite_length(phrases: Sequence[Phrase], index: int, polite: bool) -> tuple[int, bool]:
    """How many of the phrase's tokens can end a sentence, and whether they need た to do so."""
    phrase = phrases[index]
    tokens, last = phrase.tokens, phrase.tokens[-1]
    if phrase.role is Role.NOUN:
        return (len(tokens) if _is_bare_clause(phrases, index) else 0), False
    if phrase.role is not Role.CHAIN or phrase.negated or _STATE.search(phrase.text):
        return 0, False
    if last.surface == "て" and tokens[-2].pos1 != "形容詞":
        return (len(tokens) - 1 if not polite or tokens[-2].ctype.startswith(_ONE_STEM) else 0), True
    return (len(tokens) if last.ctype.startswith(_ONE_STEM) or (polite and last.pos1 == "動詞") else 0), True


def _is_bare_clause(phrases: Sequence[Phrase], index: int) -> bool:
    """店から出火、 but not 逮捕、起訴され"""
    before = phrases[index - 1]
    has_case = before.role in (Role.SUBJECT, Role.OBJECT, Role.CASE) and before.head == index
    listed = phrases[index + 1].tokens[0].pos3 == "サ変可能"
    return phrases[index].tokens[-1].pos3 == "サ変可能" and has_case and not listed


def _has_subject(phrases: Sequence[Phrase]) -> bool:
    return any(each.role in SUBJECT_ROLES and _is_in_main_clause(phrases, each) for each in phrases)


def _is_in_main_clause(phrases: Sequence[Phrase], phrase: Phrase) -> bool:
    head = phrases[phrase.head]
    while head.role is Role.CHAIN:
        head = phrases[head.head]
    return head.role is Role.ROOT


def later_clause(whole: Reading) -> Iterator[list[Phrase]]:
    """決勝が行われ、青葉高校が優勝した from its second clause on, which names a subject of its own."""
    phrases = whole.phrases
    for index, phrase in enumerate(phrases[:-2]):
        governs = phrase.role is Role.SOURCE and attribution(whole, index)
        if governs or lexicon.SUPPOSITION.search(phrase.text) or lexicon.UNREAL.search(phrase.text):
            return
        if not (index and phrase.comma and _closes_a_clause(phrases, index)):
            continue
        start = index + 1
        rest = _from(phrases, start)
        topic = any(each.role is Role.TOPIC for each in phrases[:start])
        if _opens_with_subject(rest, topic) and not any(lexicon.ANAPHOR.match(each.text) for each in rest):
            yield rest
            return


def _from(phrases: Sequence[Phrase], start: int) -> list[Phrase]:
    return [each._replace(head=max(each.head - start, -1)) for each in phrases[start:]]


def _closes_a_clause(phrases: Sequence[Phrase], index: int) -> bool:
    phrase = phrases[index]
    if phrase.role is Role.NOUN:
        return _is_bare_clause(phrases, index)
    if phrase.role is Role.SETTING:
        return bool(_CASE_AT_HAND.fullmatch(phrase.text))
    return phrase.predicate and phrase.role in (Role.CHAIN, Role.CONTRAST, Role.MEANS)


def _opens_with_subject(phrases: Sequence[Phrase], after_topic: bool) -> bool:
    """An earlier topic would still be the subject of what is said or thought, unless another takes over."""
    for phrase in phrases[:-1]:
        if phrase.text.endswith("も"):
            break
        if phrase.role in SUBJECT_ROLES and _is_in_main_clause(phrases, phrase):
            if not (phrase.named or phrase.specific):
                return False
            reports = any(each.role is Role.QUOTE or each.stem in ("こと", "事") for each in phrases)
            return not after_topic or (phrase.named and not reports)
        if phrase.comma and phrase.role not in (Role.TIME, Role.SETTING, Role.OCCASION):
            break
    return False
