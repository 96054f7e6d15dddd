"""Bunsetsu as the rules see them: each with the part that it plays in its sentence."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import accumulate, pairwise
from typing import NamedTuple

from summarizer.report.meaning import lexicon
from summarizer.summary import Span
from summarizer.text.parser import Bunsetsu
from summarizer.text.parser.brackets import bracket_pairs
from summarizer.text.tokens import Token


class Role(IntEnum):
    ROOT = auto()
    CONNECTIVE = auto()  # また、
    SOURCE = auto()  # 担当者によると、
    TOPIC = auto()  # 主軸は
    SUBJECT = auto()  # 主軸が
    OBJECT = auto()  # 主軸を
    CASE = auto()  # に, と, から, まで, より, について and the like
    QUOTE = auto()  # 休止すると
    OCCASION = auto()  # 昨日の点検で、 before something that took place
    TIME = auto()  # 18日に
    SETTING = auto()  # 倉庫で
    MEANS = auto()  # 契約に基づいて
    REASON = auto()  # 工事のため、
    CONDITION = auto()  # 超えた場合は, 続けると, 上げても, 着用せずに
    CHAIN = auto()  # 交換し、
    CONTRAST = auto()  # 求めたが、
    GENITIVE = auto()  # 主軸の
    RELATIVE = auto()  # 納入した(部品)
    ADVERB = auto()
    NOUN = auto()  # no particle: an item of a list, an apposition, an amount


SUBJECT_ROLES = frozenset([Role.TOPIC, Role.SUBJECT])


class Phrase(NamedTuple):
    """A bunsetsu, or several that stand or fall together, such as a quotation.

    `text` is normalized, without closing punctuation and parentheses; `stem` is `text` without its particles and
    auxiliaries. `glosses` are the parentheses that may be cut.
    """

    tokens: tuple[Token, ...]
    start: int
    end: int
    head: int
    role: Role
    text: str
    stem: str
    comma: bool
    predicate: bool
    negated: bool
    named: bool
    person: bool
    specific: bool
    glosses: tuple[Span, ...]


# A compound this long is as good as a name: 地方議会選挙.
_NAME_CHARS = 6
_NEXT = -2
_FUNCTION = frozenset(["助詞", "助動詞"])
_INFLECTED = frozenset(["動詞", "形容詞", "助動詞"])
_PUNCTUATION = frozenset("、。,.!?")
_CASE_ROLES = {"は": Role.TOPIC, "も": Role.TOPIC, "が": Role.SUBJECT, "を": Role.OBJECT, "の": Role.GENITIVE}
_SOURCE = re.compile("(?:によると|によれば|によりますと|の話では|の説明では)$")
_CONDITIONAL = re.compile(
    "(?:ば|たら|だら|なら|[てで][もは]|ずに|ないで|なくて|[てで]から|ものの|のに|ながら|つつ|まで|かかわらず)$"
)
_ALIAS = re.compile("[A-Za-z][A-Za-z .&-]+|[ぁ-ん・ー]+|[0-9]{1,3}")
_HUMAN = re.compile("(?:男|女|男性|女性|少年|少女|[男女]児|[社職店]員|氏|さん|容疑者|被告|選手|監督)$")


def read_phrases(parsed: Sequence[Bunsetsu]) -> list[Phrase]:
    chunks = _with_run_ons_split(parsed)
    pairs = bracket_pairs([token for chunk in chunks for token in chunk.tokens])
    bounds = list(pairwise([*_phrase_starts(chunks, pairs), len(chunks)]))
    owner = [-1] * (len(chunks) + 1)
    for index, (first, last) in enumerate(bounds):
        owner[first:last] = [index] * (last - first)
    phrases = [
        _phrase(
            chunks[first].tokens if last - first == 1 else sum((each.tokens for each in chunks[first:last]), ()),
            owner[chunks[last - 1].head],
            bool(pairs),
        )
        for first, last in bounds
    ]
    return [_repaired(phrases, index) for index in range(len(phrases))]


def _with_run_ons_split(chunks: Sequence[Bunsetsu]) -> list[Bunsetsu]:
    """The chunker leaves a date without a particle on the next noun (21日|本社で), and at times こと on its verb."""
    split: list[Bunsetsu] = []
    moved = []
    for chunk in chunks:
        tokens = chunk.tokens
        if cut := _run_on(tokens):
            is_date = tokens[cut].lemma != "事" and tokens[cut - 1].surface != "・"
            own_head = chunk.head if is_date and chunk.head >= 0 else _NEXT
            split.append(Bunsetsu(tokens[:cut], chunk.start, tokens[cut - 1].end, own_head))
            chunk = Bunsetsu(tokens[cut:], tokens[cut].start, chunk.end, chunk.head)
        moved.append(len(split))
        split.append(chunk)
    if len(split) == len(chunks):
        return split
    moved.append(-1)
    return [each._replace(head=at + 1 if each.head == _NEXT else moved[each.head]) for at, each in enumerate(split)]


def _run_on(tokens: Sequence[Token]) -> int:
    """Where a second bunsetsu starts among the tokens; 0 if none does."""
    if len(tokens) < 3:
        return 0
    starts_as_date = tokens[0].pos2 == "数詞" or tokens[0].surface in ("午前", "午後")
    if starts_as_date and (date := lexicon.OPENING_DATE.match("".join([token.surface for token in tokens]))):
        lengths = list(accumulate(len(token.surface) for token in tokens[:-1]))
        if date.end() not in lengths:
            return 0
        cut = lengths.index(date.end()) + 1
        if tokens[cut].surface == "(":
            cut = next((at + 1 for at in range(cut, len(tokens) - 1) if tokens[at].surface == ")"), 0)
        name = tokens[cut].pos2 == "固有名詞" or "ァ" <= tokens[cut].surface[0] <= "ヺ"
        return cut if name else 0
    for cut in range(1, len(tokens) - 1):
        if tokens[cut].lemma == "事" and tokens[cut - 1].pos1 in _INFLECTED:
            return cut
        if tokens[cut - 1].surface == "・" and cut > 1 and _labels_a_name(tokens, cut):
            return cut
    return 0


def _labels_a_name(tokens: Sequence[Token], cut: int) -> bool:
    """俳優・ before a name, as against a list (読売・毎日) or a foreign name's own dot."""
    label = "".join([token.surface for token in tokens[: cut - 1]])
    named = tokens[cut].pos2 == "固有名詞" or tokens[cut].surface in "「『"
    return named and tokens[0].pos1 != "補助記号" and "(" not in label and bool(lexicon.POSITION.search(label))


def _repaired(phrases: Sequence[Phrase], index: int) -> Phrase:
    """Put right what the tagger or parser cannot have meant."""
    phrase = phrases[index]
    head = phrases[phrase.head]
    if phrase.role in (Role.GENITIVE, Role.RELATIVE) and head.tokens[0].pos1 in ("動詞", "形容詞", "副詞"):
        return phrase._replace(head=index + 1)
    if phrase.role is Role.CONDITION and phrase.text.endswith("と") and not phrase.comma:
        return phrase._replace(role=Role.QUOTE) if lexicon.SPEECH.match(phrases[index + 1].text) else phrase
    if phrase.role is Role.SETTING and _is_occasion(phrases, index):
        quotes = phrases[index + 1].role is Role.QUOTE
        return phrase._replace(role=Role.OCCASION, head=phrases[index + 1].head if quotes else phrase.head)
    if phrase.role is Role.SUBJECT and head.role is Role.CHAIN and _acts_throughout(phrases, index):
        while phrases[phrase.head].role is Role.CHAIN:
            phrase = phrase._replace(head=phrases[phrase.head].head)
        return phrase
    if phrase.role is Role.NOUN and not phrase.comma and phrases[index + 1].text[0] in "「『":
        return phrase._replace(head=index + 1)
    return phrase


def _is_occasion(phrases: Sequence[Phrase], index: int) -> bool:
    """One past occasion, which tells when a thing was found or said and sets no limit to it."""
    phrase, root = phrases[index], phrases[-1]
    if root.negated or phrases[phrase.head].negated or not has_happened(root):
        return False
    if phrases[phrase.head].role is Role.RELATIVE and not phrase.comma:
        return False
    if any(each.role in (Role.SUBJECT, Role.OBJECT, Role.RELATIVE) for each in phrases[:index]):
        return False
    if index and phrases[index - 1].head == index and lexicon.DEICTIC_GENITIVE.match(phrases[index - 1].stem):
        return not phrase.text.endswith("は") or not lexicon.TOTAL_PREDICATE.search(
            "".join(each.text for each in phrases[-2:])
        )
    return (
        bool(lexicon.INQUIRY.search(phrase.stem))
        and (phrase.comma or phrases[index + 1].role is Role.QUOTE)
        and phrase.text.endswith("で")
    )


def has_happened(phrase: Phrase) -> bool:
    """Past, or in progress (ている)."""
    endings = [token.lemma for token in phrase.tokens[-5:]]
    return "た" in endings or ("て" in endings and ("居る" in endings or "おる" in endings))


def _acts_throughout(phrases: Sequence[Phrase], index: int) -> bool:
    """A named person who does one thing to an object and, with no new subject, another, is the subject of both."""
    phrase, later = phrases[index], phrases[index + 1 :]
    if not (phrase.person and phrase.specific) or any(each.role in SUBJECT_ROLES for each in later):
        return False
    return any(each.role is Role.OBJECT and each.head == phrase.head for each in later) and not any(
        each.role is Role.TOPIC for each in phrases[:index]
    )


def _phrase_starts(chunks: Sequence[Bunsetsu], pairs: Sequence[tuple[int, int]]) -> list[int]:
    """The bunsetsu that start a phrase: not those in brackets, nor the later half of a word or of a date."""
    texts = ["".join([token.surface for token in chunk.tokens]) for chunk in chunks]
    starts, position = [0], 0
    for index in range(1, len(chunks)):
        position += len(chunks[index - 1].tokens)
        before, first, text = chunks[index - 1].tokens[-1], chunks[index].tokens[0], texts[index].rstrip("、,")
        joined = (
            first.pos1 in ("助詞", "助動詞", "接尾辞")
            or before.pos1 == "接頭辞"
            or first.start < before.end
            or (
                len(chunks[index - 1].tokens) == 1
                and before.cform == "連用形-一般"
                and before.pos1 == "動詞"
                and first.pos1 == "名詞"
                and _ends_no_clause(chunks, index - 1)
            )
            or (before.pos1 == "助詞" and lexicon.POSTPOSITION.match(before.surface + text))
            or (
                lexicon.POINT_IN_TIME.match(texts[index - 1].removesuffix("の"))
                and lexicon.POINT_IN_TIME.match(text.partition("(")[0])
            )
            or (pairs and any(opening < position <= closing for opening, closing in pairs))
        )
        if not joined:
            starts.append(index)
    return _with_source_whole(starts, chunks, texts)


def _ends_no_clause(chunks: Sequence[Bunsetsu], index: int) -> bool:
    """With no case before it, a bare continuative is the first half of a noun: 逃げ|面, 切り替え|作業."""
    return not index or chunks[index - 1].tokens[-1].surface not in ("を", "が", "に", "と", "で")


def _with_source_whole(starts: list[int], chunks: Sequence[Bunsetsu], texts: Sequence[str]) -> list[int]:
    """An opening list of sources is one phrase: the parser tends to hang its first names on the predicate."""
    for place, (first, last) in enumerate(pairwise(starts)):
        text = "".join(texts[first:last]).rstrip("、,")
        if _SOURCE.search(text):
            return [0, *starts[place + 1 :]]
        ending = next((token for token in reversed(chunks[last - 1].tokens) if token.pos2 != "読点"), None)
        if ending is None or ending.surface in ("は", "が", "で", "を", "も") or ending.pos1 in _INFLECTED:
            break
    return starts


def _phrase(whole: tuple[Token, ...], head: int, has_brackets: bool) -> Phrase:
    tokens, glosses, aged = _without_remarks(whole) if has_brackets else (whole, (), False)
    comma = tokens[-1].surface in ("、", ",")
    end = len(tokens)
    while end > 1 and tokens[end - 1].surface in _PUNCTUATION:
        end -= 1
    tokens = tokens[:end]
    surfaces = [token.surface for token in tokens]
    text = "".join(surfaces)
    postposition = lexicon.POSTPOSITION.search(text)
    if postposition and postposition.start():
        while end > 1 and len("".join(surfaces[:end])) > postposition.start():
            end -= 1
    own = tokens[:end]
    while end > 1 and tokens[end - 1].pos1 in _FUNCTION:
        end -= 1
    stem = "".join(surfaces[:end])
    last = tokens[end - 1]
    quoted = last.surface in ("」", "』", "”")
    outside = own[end - 1 :] if quoted else own
    predicate = any(token.pos1 in _INFLECTED for token in outside)
    person = aged or last.pos3 == "人名" or bool(lexicon.TITLE.search(stem))
    person = person or (stem[-1] in "長相" and any(token.pos3 == "人名" for token in tokens))
    return Phrase(
        tokens=tokens,
        start=whole[0].start,
        end=whole[-1].end,
        head=head,
        role=Role.ROOT if head < 0 else _role(tokens, text, stem, predicate, comma),
        text=text,
        stem=stem,
        comma=comma,
        predicate=predicate,
        negated=any(token.lemma in lexicon.NEGATIONS for token in outside),
        named=person or quoted or last.pos2 == "固有名詞" or bool(lexicon.ORGANIZATION.search(stem)),
        person=person,
        specific=len(stem) >= _NAME_CHARS or any(token.pos2 == "固有名詞" for token in tokens),
        glosses=glosses,
    )


def _without_remarks(tokens: tuple[Token, ...]) -> tuple[tuple[Token, ...], tuple[Span, ...], bool]:
    """The tokens outside parentheses, the spans of the remarks that are mere glosses, and whether one gives an age."""
    kept: list[Token] = []
    glosses, aged, resume = [], False, 0
    for opening, closing in bracket_pairs(tokens):
        if opening < resume or not opening or tokens[opening].surface != "(":
            continue
        kept += tokens[resume:opening]
        resume = closing + 1
        remark = "".join(token.surface for token in tokens[opening + 1 : closing])
        before = "".join(token.surface for token in kept)
        # ㈱ expands to three tokens that share one character, and a quotation is given as it was said.
        separable = tokens[opening].end <= tokens[closing].start and before.count("「") == before.count("」")
        human = bool(_HUMAN.search(before)) or kept[-1].pos3 == "人名"
        name = human or kept[-1].pos2 == "固有名詞" or before[-1] in "」』" or lexicon.ORGANIZATION.search(before)
        aged = aged or (human and remark[:1].isdigit())
        alias = _ALIAS.fullmatch(remark) and (name or (remark.isupper() and remark.isalpha() and len(before) > 5))
        if separable and (alias or lexicon.GLOSS.match(remark)) and not lexicon.CAVEAT.search(remark):
            glosses.append((tokens[opening].start, tokens[closing].end))
    return (*kept, *tokens[resume:]), tuple(glosses), aged


def _role(tokens: Sequence[Token], text: str, stem: str, predicate: bool, comma: bool) -> Role:
    last = tokens[-1]
    if lexicon.CONNECTIVE.match(text) and (comma or last.pos1 == "接続詞"):
        return Role.CONNECTIVE
    if _SOURCE.search(text):
        return Role.SOURCE
    if text.endswith(("または", "又は", "もしくは", "あるいは")):
        return Role.NOUN
    if lexicon.POINT_IN_TIME.match(text):
        return Role.TIME
    if lexicon.REASON.search(text) or (comma and lexicon.BACKGROUND.match(text)) or lexicon.COMMENT.search(text):
        return Role.CHAIN if text.startswith("受け") and not comma else Role.REASON
    if lexicon.MEANS.search(text):
        return Role.MEANS
    if text.endswith(("において", "にて")):
        return Role.SETTING
    if text.endswith(
        ("による", "対する", "関する", "おける", "に伴う", "基づく", "巡る", "めぐる", "という", "といった")
    ):
        return Role.RELATIVE if predicate or text.endswith("という") else Role.GENITIVE
    if last.surface != "の" and lexicon.CONDITION_NOUN.match(text):
        return Role.CONDITION
    if text.endswith("として") and predicate:
        return Role.MEANS if comma else Role.QUOTE
    if lexicon.POSTPOSITION.search(text) and last.surface != "の":
        return Role.CASE
    if predicate and (role := _clause_role(tokens, text, comma)):
        return role
    if last.pos1 == "助詞" or last.surface == "で":
        if text[len(stem) :] in ("で", "では"):
            return Role.SETTING
        if last.surface == "と" and stem[-1] in "」』":
            return Role.QUOTE
        if last.surface in ("は", "も") and text[len(stem) : -1] not in ("", "など", "の", "だけ"):
            return Role.CASE
        return _CASE_ROLES.get(last.surface, Role.CASE)
    if last.pos1 == "連体詞":
        return Role.RELATIVE
    return Role.ADVERB if last.pos1 in ("副詞", "接続詞", "形状詞", "感動詞") else Role.NOUN


def _clause_role(tokens: Sequence[Token], text: str, comma: bool) -> Role | None:
    """The role of a phrase that holds a predicate; None where a case particle makes a noun of it."""
    last = tokens[-1]
    if _CONDITIONAL.search(text) or last.cform.startswith("仮定") or last.lemma == "ず":
        return Role.CONDITION
    if last.surface == "と":
        return Role.CONDITION if last.pos2 == "接続助詞" else Role.QUOTE
    if last.pos2 == "接続助詞":
        if last.surface in ("が", "けど", "けれど", "けれども"):
            return Role.CONTRAST
        return Role.REASON if last.surface == "から" else Role.CHAIN if last.lemma == "て" else Role.CONDITION
    if last.cform.startswith("連用"):
        if last.surface == "で" and len(tokens) > 1 and tokens[-2].pos1 in ("名詞", "接尾辞"):
            return Role.SETTING
        verbal = last.pos1 == "動詞" or last.lemma in ("れる", "られる", "せる", "させる")
        return Role.CHAIN if verbal or (comma and last.surface != "に") else Role.ADVERB
    return Role.RELATIVE if last.pos1 in _INFLECTED else None
