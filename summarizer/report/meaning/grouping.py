"""From the parser's bunsetsu to groups of words that stand or fall together."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from summarizer.report.meaning import lexicon
from summarizer.text.brackets import bracket_pairs
from summarizer.text.parser import Bunsetsu
from summarizer.text.tokens import Token

_NEXT = -2


def regroup(parsed: Sequence[Bunsetsu]) -> list[Bunsetsu]:
    """The same tokens, in the groups that can be kept or cut as one."""
    chunks = _with_run_ons_split(parsed)
    pairs = bracket_pairs([token for chunk in chunks for token in chunk.tokens])
    bounds = list(pairwise([*_phrase_starts(chunks, pairs), len(chunks)]))
    if len(bounds) == len(chunks):
        return chunks
    owner = [number for number, (first, last) in enumerate(bounds) for _ in range(first, last)] + [-1]
    return [
        Bunsetsu(
            tuple(token for chunk in chunks[first:last] for token in chunk.tokens),
            chunks[first].start,
            chunks[last - 1].end,
            owner[chunks[last - 1].head],
        )
        for first, last in bounds
    ]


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
        name = tokens[cut].pos2 == "固有名詞" or _is_katakana(tokens[cut])
        return cut if name else 0
    if tokens[0].surface == "ため" and tokens[1].pos2 == "固有名詞":
        return 1
    for cut in range(1, len(tokens) - 1):
        if tokens[cut].lemma == "事" and tokens[cut - 1].pos1 in lexicon.INFLECTED:
            return cut
        if tokens[cut - 1].surface == "・" and cut > 1 and _labels_a_name(tokens, cut):
            return cut
    return 0


def _labels_a_name(tokens: Sequence[Token], cut: int) -> bool:
    """俳優・ before a name, as against a list (読売・毎日) or a foreign name's own dot."""
    label = "".join([token.surface for token in tokens[: cut - 1]])
    named = tokens[cut].pos2 == "固有名詞" or tokens[cut].surface in "「『"
    named = named or (_is_katakana(tokens[cut]) and not all(map(_is_katakana, tokens[: cut - 1])))
    return named and tokens[0].pos1 != "補助記号" and "(" not in label and bool(lexicon.POSITION.search(label))


def _is_katakana(token: Token) -> bool:
    return "ァ" <= token.surface[0] <= "ヺ"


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
            or (index == 1 and len(texts[0]) == 1 and "ぁ" <= texts[0] <= "ん")  # a word that the tagger tore
            or first.start < before.end
            or (first.pos1 == "名詞" and _is_half_a_noun(chunks, index - 1))
            or (before.pos1 == "助詞" and lexicon.POSTPOSITION.match(before.surface + text))
            or (_is_date(texts[index - 1].removesuffix("の")) and _is_date(text.partition("(")[0]))
            or (index == 1 and texts[1].endswith(("、", ",")) and lexicon.CONNECTIVE.match(texts[0] + text))
            or (pairs and any(opening < position <= closing for opening, closing in pairs))
        )
        if not joined:
            starts.append(index)
    return _with_source_whole(starts, chunks, texts)


def _is_half_a_noun(chunks: Sequence[Bunsetsu], index: int) -> bool:
    """With no case before it, a bare continuative verb is the first half of a noun: 逃げ|面, 切り替え|作業."""
    tokens = chunks[index].tokens
    if len(tokens) > 1 or tokens[0].pos1 != "動詞" or tokens[0].cform != "連用形-一般":
        return False
    if len(chunks[index + 1].tokens[0].surface) == 1 and chunks[index + 1].tokens[0].pos2 == "普通名詞":  # 送り|軸
        return True
    return not index or chunks[index - 1].tokens[-1].surface not in ("を", "が", "に", "と", "で")


def _is_date(text: str) -> bool:
    return bool(lexicon.POINT_IN_TIME.match(text))


def _with_source_whole(starts: list[int], chunks: Sequence[Bunsetsu], texts: Sequence[str]) -> list[int]:
    """An opening list of sources is one phrase: the parser tends to hang its first names on the predicate."""
    for place, (first, last) in enumerate(pairwise(starts)):
        text = "".join(texts[first:last]).rstrip("、,")
        if lexicon.SOURCE.search(text):
            return [0, *starts[place + 1 :]]
        ending = next((token for token in reversed(chunks[last - 1].tokens) if token.pos2 != "読点"), None)
        if ending is None or ending.pos1 in lexicon.INFLECTED or lexicon.CONDITION_NOUN.match(text):
            break
        if not place and ending.pos1 in ("接続詞", "副詞"):
            break
        if ending.pos1 == "助詞" and ending.surface not in ("と", "や", "の", "など", "から"):
            break
    return starts
