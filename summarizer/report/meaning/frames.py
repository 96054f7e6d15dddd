"""Frames that tell how an event came to be known (…ことが分かった), and leave it a fact when they go."""

import re
from collections.abc import Collection, Iterator, Sequence

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Phrase, Role, has_happened, text_of

# What may open both an excerpt and the rest of the sentence.
PREAMBLE = frozenset([Role.SOURCE, Role.CONNECTIVE])
OPENING = PREAMBLE | SUBJECT_ROLES | {Role.TIME, Role.SETTING, Role.OCCASION}

_PAST = "(?:まし)?た"
_CAME_TO_LIGHT = re.compile(
    r"(?:こと|事)が(?:[0-9]+[月日]|まで|に|[^がをはも]{0,24}(?:で|より|から))*"
    f"(?:(?:[分わ判]か|分|判|明らかにな|決ま)[っり]|判明し|発覚し|発表され){_PAST}"
)
_INCIDENT = re.compile("(?:事件|事故|問題)(?:で|について)")
_INCIDENT_OCCURRED = re.compile("(?:事件|事故|トラブル|騒ぎ)が(?:あっ|起き|起こっ|発生し)た")
_OF_THE_INCIDENT = re.compile("起[きこ]|発生|あっ|なっ|発覚")
_OCCURRED = re.compile("起[きこ]|発生|あっ|発覚")
_ANNOUNCED = re.compile(f"(?:正式に)?(?:発表|公表|明らかに)し(?:{_PAST}|てい(?:る|ます))")
_DECIDED = re.compile(f"(?:正式に)?(?:決め|決定し){_PAST}")
_RELAYED = re.compile("(?:報じ|伝え|報道し)(?:た|ている)")
# Acts that take no object, and that only the one who does them would announce.
_OWN_STEP = re.compile("辞任|退任|引退|復帰|撤退|参入|休[園業館]|閉[館店園]|解散|合併|提携|合意|結婚|離婚|出馬")


def unframed(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    for index, phrase in enumerate(phrases[:-1]):
        framed = phrase.predicate and phrase.role in (Role.QUOTE, Role.RELATIVE)
        if framed and (inner := announced_act(phrases, index) or presupposed_event(phrases, index)):
            yield inner


def presupposed_event(phrases: Sequence[Phrase], index: int) -> list[Phrase] | None:
    """…したことが分かった and …した事故で、 take the event for granted."""
    phrase, noun = phrases[index], phrases[index + 1]
    last = phrase.tokens[-1]
    if phrase.role is not Role.RELATIVE or last.surface == "な" or not last.cform.startswith(("終止", "連体")):
        return None
    if noun.stem in ("こと", "事"):
        # 測ったところ、 leads to the finding, and cannot do without it.
        inquired = any(each.stem in ("ところ", "結果") and each.role is not Role.SOURCE for each in phrases[:index])
        if inquired or phrase.text.endswith("いう") or not _CAME_TO_LIGHT.fullmatch(text_of(phrases[index + 1 :])):
            return None
        return _without_frame(phrases, index, len(phrase.tokens), set())
    # In 港町で起きた、船が沈んだ事故 the first clause is the accident's.
    if last.lemma != "た" or any(each.role is Role.RELATIVE and _OCCURRED.match(each.text) for each in phrases[:index]):
        return None
    kept = None
    if len(phrases) - index == 3 and _INCIDENT_OCCURRED.fullmatch(text_of(phrases[index + 1 :])):
        kept = up_to(phrases, index, len(phrase.tokens), OPENING)
    elif noun.comma and _INCIDENT.fullmatch(noun.text) and not _OF_THE_INCIDENT.search(phrase.text):
        kept = up_to(phrases, index, len(phrase.tokens), PREAMBLE)
    return kept if kept and any(each.role in SUBJECT_ROLES and _leads_to(kept, each, index) for each in kept) else None


def _leads_to(phrases: Sequence[Phrase], phrase: Phrase, index: int) -> bool:
    """Whether the phrase depends on the predicate at `index`, or on a clause chained to it."""
    head = phrase.head
    while head < index and phrases[head].role is Role.CHAIN:
        head = phrases[head].head
    return head >= index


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
    verb = text_of([each for each in frame if each.role not in OPENING and each.role is not Role.GENITIVE])
    announced = _ANNOUNCED.fullmatch(verb)
    if _RELAYED.fullmatch(verb):
        outlet = speakers[-1] if speakers[-1] > index else speakers[0]
        name = text_of(phrases[max(0, outlet - 1) : outlet + 1])
        if not lexicon.PRESS.search(phrases[outlet].text) or lexicon.RUMOUR.search(name):
            return None
        return _without_frame(phrases, index, length, set(range(outlet + 1)) if outlet < index else set())
    if (announced or (not quoted and _DECIDED.fullmatch(verb))) and _is_own_act(phrases, speakers, index):
        # In 会見し、辞任すると述べた the first clause is past, and would become a plan.
        chained = any(each.role is Role.CHAIN and each.comma for each in phrases[:index])
        return None if chained and last.lemma != "た" else _without_frame(phrases, index, length, set())
    # こと presents the event as a fact, where と would leave it a claim.
    if announced and not quoted and len(speakers) > 1 and speakers[0] < index:
        speaker = speakers[-1] if speakers[-1] > index else speakers[0]
        tells_of_the_past = (
            phrases[speaker].role is Role.TOPIC and phrases[speaker].head > index and has_happened(phrase)
        )
        others = (phrases[at] for at in speakers if at < index and at != speaker)
        # 計画がある is the speaker's own plan.
        stands = any(
            _leads_to(phrases, each, index) and not lexicon.DEPENDENT_NOUN.search(each.stem) for each in others
        )
        if stands and (speaker > index or tells_of_the_past):
            return _without_frame(phrases, index, length, {speaker})
    return None


def _is_own_act(phrases: Sequence[Phrase], speakers: Sequence[int], index: int) -> bool:
    """The speaker does something to an object, and no other subject comes between."""
    if speakers[0] > index or any(token.lemma in ("れる", "られる") for token in phrases[index].tokens):
        return False
    for at in speakers[1:]:
        head = phrases[at].head
        if phrases[at].role is Role.TOPIC or head >= index or phrases[head].role is not Role.RELATIVE:
            return False
    has_object = any(each.role is Role.OBJECT and each.head == index for each in phrases[:index])
    acts = has_object or bool(_OWN_STEP.match(phrases[index].text))
    return acts and _leads_to(phrases, phrases[speakers[0]], index)


def _without_frame(phrases: Sequence[Phrase], index: int, length: int, frame: set[int]) -> list[Phrase] | None:
    """The day and place of the telling are not those of what is told, and go with the frame."""
    for at in reversed(range(index)):
        each = phrases[at]
        of_the_frame = each.head > index and each.role in (Role.TIME, Role.OCCASION, Role.SETTING)
        if each.role in (Role.SETTING, Role.OCCASION) and lexicon.TELLING.search(each.stem):
            of_the_frame = True
        elif of_the_frame and each.role is Role.SETTING:
            return None
        dateline = each.role is Role.TIME and not each.text.endswith("に")
        if each.head in frame and at not in frame and each.role in (*SUBJECT_ROLES, Role.OBJECT):
            return None
        if dateline or of_the_frame or each.head in frame:
            frame.add(at)
    places = {at: place for place, at in enumerate(at for at in range(len(phrases)) if at > index or at not in frame)}
    rest = [phrases[at]._replace(head=places.get(phrases[at].head, len(places))) for at in places]
    kept = up_to(rest, places[index], length, OPENING | {Role.OBJECT})
    # 同社 may have meant the speaker.
    refers = any(phrases[at].role in SUBJECT_ROLES for at in frame if at < index) and any(
        lexicon.ANAPHOR.match(each.text) or each.text.startswith("自") for each in kept or ()
    )
    return None if refers else kept


def up_to(phrases: Sequence[Phrase], index: int, length: int, shared: Collection[Role]) -> list[Phrase] | None:
    """The phrases up to `length` tokens into one, as a sentence; None if that would strand a phrase."""
    before, last = phrases[:index], phrases[index]
    if not before or any(each.head > index and each.role not in shared for each in before):
        return None
    end = last.tokens[length - 1].end
    root = last._replace(
        end=end,
        head=-1,
        role=Role.ROOT,
        comma=False,
        glosses=tuple(span for span in last.glosses if span[1] <= end),
        asides=tuple(span for span in last.asides if span[1] <= end),
    )
    return [*(each._replace(head=index) if each.head > index else each for each in before), root]
