"""Where a long sentence can end early, because what it has said so far is a fact whatever follows."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Phrase, Role, has_happened, relative_partner
from summarizer.summary import Span

# What may open both the excerpt and the rest of the sentence.
_PREAMBLE = frozenset([Role.SOURCE, Role.CONNECTIVE])
_OPENING = _PREAMBLE | SUBJECT_ROLES | {Role.TIME, Role.SETTING, Role.OCCASION}

_CAME_TO_LIGHT = re.compile(
    r"(?:こと|事)が(?:[0-9]+[月日]|まで|に|[^がをはも]{0,16}(?:で|より|から))*(?:[分わ判]かっ|分っ|判明し|明らかになっ|発覚し|決まっ|発表され)た"
)
_INCIDENT = re.compile("(?:事件|事故|問題)(?:で|について)")
_INCIDENT_OCCURRED = re.compile("(?:事件|事故|トラブル|騒ぎ)が(?:あっ|起き|起こっ|発生し)た")
_OF_THE_INCIDENT = re.compile("起[きこ]|発生|あっ|なっ|発覚")
_ANNOUNCED = re.compile("(?:正式に)?(?:発表し|明らかにし)(?:た|ました)")
_RELAYED = re.compile("(?:報じ|伝え|報道し)(?:た|ている)")
_REVERSAL = re.compile("しかし|ものの|のに$|再び|再度|撤回|取り消|訂正|誤り|^(?:こと|事|ため|ところ)")
_SUPPOSITION = re.compile("(?:(?<!によれ)ば|たら|なら)$|場合")
_STATE = re.compile(
    "(?:お|あ|い|な)り$|てい$|ておらず$|^(?:続|加え|比べ|合わせ|併せ|含め|除|受け|向け|通じ|対し|関し|目指|記念|従|伴)|でき|出来"
)


class Excerpt(NamedTuple):
    """`tense` is the た of the sentence's last verb, where it completes an earlier verb that shares it."""

    phrases: list[Phrase]
    tense: Span | None = None


def early_endings(phrases: Sequence[Phrase]) -> Iterator[Excerpt]:
    """Each is the sentence up to some predicate, as a sentence of its own."""
    root = phrases[-1]
    if root.negated or not has_happened(root):
        return
    yield from chained_events(phrases)
    for index, phrase in enumerate(phrases[:-1]):
        if phrase.predicate and phrase.role in (Role.QUOTE, Role.RELATIVE):
            inner = announced_act(phrases, index) or presupposed_event(phrases, index)
            if inner:
                yield Excerpt(inner)
                yield from chained_events(inner)


def chained_events(phrases: Sequence[Phrase]) -> Iterator[Excerpt]:
    """火災が発生し、…した as 火災が発生した。 Nothing later may hedge it, quote it or take it back."""
    root = phrases[-1]
    past = [token for token in root.tokens if token.end <= root.end][-1]
    if (
        past.surface != "た"
        or root.text.endswith("ました")
        or root.negated
        or any(_SUPPOSITION.search(each.text) for each in phrases)
    ):
        return
    for index in reversed(range(1, len(phrases) - 1)):
        phrase, later = phrases[index], phrases[index + 1]
        indirect = later.role is Role.QUOTE and later.stem[-1] not in "」』"
        hedged = lexicon.HEDGE.search(phrase.text + later.text)
        if indirect or hedged or later.role is Role.CONTRAST or _REVERSAL.search(later.text):
            return
        if not phrase.comma or phrases[phrase.head].role not in (Role.ROOT, Role.CHAIN):
            continue
        borrows_subject = any(each.role in SUBJECT_ROLES and each.head > index for each in phrases[:index])
        if borrows_subject and relative_partner(phrases, index):
            continue
        length, borrows = _finite_length(phrases, index)
        if length and (kept := _up_to(phrases, index, length, _OPENING)):
            yield Excerpt(kept, (past.start, past.end) if borrows else None)


def _finite_length(phrases: Sequence[Phrase], index: int) -> tuple[int, bool]:
    """How many of the phrase's tokens can end a sentence, and whether they need た to do so."""
    phrase = phrases[index]
    tokens, last = phrase.tokens, phrase.tokens[-1]
    if phrase.role is Role.NOUN:  # 店から出火、 but not 逮捕、起訴され
        has_case = phrases[index - 1].role in (Role.OBJECT, Role.CASE) and phrases[index - 1].head == index
        listed = phrases[index + 1].tokens[0].pos3 == "サ変可能"
        return (len(tokens) if last.pos3 == "サ変可能" and has_case and not listed else 0), False
    if phrase.role is not Role.CHAIN or phrase.negated or _STATE.search(phrase.text):
        return 0, False
    if last.surface == "て" and tokens[-2].pos1 != "形容詞":
        return len(tokens) - 1, True
    # Only these classes have the same stem before た as before a comma.
    takes_ta = last.ctype.startswith(("上一段", "下一段", "サ行変格", "五段-サ行", "助動詞-レル", "助動詞-ラレル"))
    return (len(tokens) if takes_ta else 0), True


def presupposed_event(phrases: Sequence[Phrase], index: int) -> list[Phrase] | None:
    """…したことが分かった and …した事故で、 take the event for granted."""
    phrase, noun = phrases[index], phrases[index + 1]
    last = phrase.tokens[-1]
    if phrase.role is not Role.RELATIVE or last.surface == "な" or not last.cform.startswith(("終止", "連体")):
        return None
    rest = "".join(each.text for each in phrases[index + 1 :])
    if _CAME_TO_LIGHT.fullmatch(rest):
        return _up_to(phrases, index, len(phrase.tokens), _PREAMBLE | SUBJECT_ROLES)
    if last.lemma != "た":
        return None
    if _INCIDENT_OCCURRED.fullmatch(rest):
        return _up_to(phrases, index, len(phrase.tokens), _OPENING)
    if noun.comma and _INCIDENT.fullmatch(noun.text) and not _OF_THE_INCIDENT.search(phrase.text):
        return _up_to(phrases, index, len(phrase.tokens), _PREAMBLE)
    return None


def announced_act(phrases: Sequence[Phrase], index: int) -> list[Phrase] | None:
    """What someone announces of their own act, or a news outlet relays, without the frame around it."""
    phrase = phrases[index]
    quoted = phrase.role is Role.QUOTE
    if phrase.negated or not (phrase.text.endswith("と") if quoted else phrases[index + 1].text in ("ことを", "事を")):
        return None
    length = len(phrase.tokens) - quoted
    last = phrase.tokens[length - 1]
    speakers = [at for at, each in enumerate(phrases) if each.role in SUBJECT_ROLES]
    if not speakers or not last.cform.startswith(("終止", "連体")) or last.surface == "な":
        return None
    frame = phrases[index + (1 if quoted else 2) :]
    verb = "".join(each.text for each in frame if each.role not in _OPENING and each.role is not Role.GENITIVE)
    if _RELAYED.fullmatch(verb):
        outlet = speakers[-1] if speakers[-1] > index else speakers[0]
        name = "".join(each.text for each in phrases[max(0, outlet - 1) : outlet + 1])
        if not lexicon.PRESS.search(phrases[outlet].text) or lexicon.RUMOUR.search(name):
            return None
        frame_words = set(range(outlet + 1)) if outlet < index else set()
    elif _ANNOUNCED.fullmatch(verb) and _is_own_act(phrases, speakers, index):
        frame_words = set()
    elif not quoted and _ANNOUNCED.fullmatch(verb) and len(speakers) > 1 and has_happened(phrase):
        # こと presents the event as a fact, where と would leave it a claim.
        frame_words = {
            at for at in speakers if at < index and phrases[at].role is Role.TOPIC and phrases[at].head > index
        }
    else:
        return None
    # The day and place of the announcement are not those of what is announced.
    for at in reversed(range(index)):
        each = phrases[at]
        dated = each.role is Role.TIME and not each.text.endswith("に")
        of_the_frame = each.head > index and each.role in (Role.TIME, Role.OCCASION, Role.SETTING)
        if of_the_frame and each.role is Role.SETTING and not lexicon.INQUIRY.search(each.stem):
            return None
        if dated or of_the_frame or each.head in frame_words:
            frame_words.add(at)
    places = {at: place for place, at in enumerate(at for at in range(len(phrases)) if at not in frame_words)}
    rest = [phrases[at]._replace(head=places.get(phrases[at].head, len(places))) for at in places]
    return _up_to(rest, places[index], length, _OPENING)


def _is_own_act(phrases: Sequence[Phrase], speakers: Sequence[int], index: int) -> bool:
    """The speaker does something to an object, and no other subject comes between."""
    if any(token.lemma in ("れる", "られる") for token in phrases[index].tokens):
        return False
    for at in speakers[1:]:
        head = phrases[at].head
        if phrases[at].role is Role.TOPIC or head >= index or phrases[head].role is not Role.RELATIVE:
            return False
    has_object = any(each.role is Role.OBJECT and each.head == index for each in phrases[:index])
    return has_object and speakers[0] < index <= phrases[speakers[0]].head


def _up_to(phrases: Sequence[Phrase], index: int, length: int, shared: frozenset[Role]) -> list[Phrase] | None:
    """The phrases up to `length` tokens into one, as a sentence; None if it would lack a subject or strand a phrase."""
    before, last = phrases[:index], phrases[index]
    if any(each.head > index and each.role not in shared for each in before):
        return None
    chained = {index, *(at for at, each in enumerate(before) if each.role is Role.CHAIN and each.head == index)}
    if not any(each.role in SUBJECT_ROLES and (each.head > index or each.head in chained) for each in before):
        return None
    end = last.tokens[length - 1].end
    glosses = tuple(gloss for gloss in last.glosses if gloss[1] <= end)
    root = last._replace(end=end, head=-1, role=Role.ROOT, comma=False, glosses=glosses)
    return [*(each._replace(head=index) if each.head > index else each for each in before), root]
