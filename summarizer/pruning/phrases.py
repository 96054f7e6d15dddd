"""From the parser's bunsetsu to phrases that stand or fall together, each kept within its own clause."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from summarizer.pruning import grammar
from summarizer.pruning.forms import LINKS, MODIFIERS, SUBJECTS, Form, Kind, form_of
from summarizer.text.brackets import Pair
from summarizer.text.clauses import CONJUNCTIVE_NOUNS, FUNCTION_PARTS
from summarizer.text.parser.parsing import Structure
from summarizer.text.words import Role, Word, wording_of

_JOIN_A_CLAUSE = CONJUNCTIVE_NOUNS | {"限り", "度", "前", "他", "一方", "途端"}
_WITHOUT_A_COMMA = frozenset(["ため", "際", "直後"])
_CASES = frozenset(["を", "が", "に", "と", "で", "から", "へ", "て", "は", "も"])
# Nothing else reaches past the end of its clause.
_REACH_ON = frozenset([Kind.TOPIC, Kind.SOURCE])
_REACH_WITH_A_COMMA = frozenset([Kind.CONDITION, Kind.SETTING, Kind.QUOTE, Kind.TIME])


class Phrases(NamedTuple):
    """Phrase i has the words from `bounds[i]` to `bounds[i + 1]`. Its head is a later phrase, or -1 for the last."""

    bounds: list[int]
    heads: list[int]
    forms: list[Form]


def read_phrases(words: Sequence[Word], structure: Structure, clauses: set[int], brackets: Sequence[Pair]) -> Phrases:
    """`clauses` are the words at which a clause starts."""
    chunks, links = structure
    enclosed = {at for opening, closing in brackets for at in range(opening + 1, closing + 1)}
    bounds, reasons = [0], _after_reasons(words) - enclosed
    for start, stop in pairwise(sorted(clauses.union(chunks, reasons))[1:]):
        if (
            start in clauses
            or start in reasons
            or (start not in enclosed and not _runs_on(words, bounds[-1], start, stop))
        ):
            bounds.append(start)
    bounds.append(len(words))
    whole = tuple(words)
    forms = [form_of(whole[start:stop]) for start, stop in pairwise(bounds)]
    heads = []
    for at, stop in enumerate(bounds[1:-1]):
        head = bisect_left(bounds, chunks[links[bisect_left(chunks, stop) - 1] + 1]) - 1
        heads.append(head if head > at else at + 1)
        if stop in clauses and forms[at].kind in (Kind.OTHER, Kind.CASE) and not is_a_theme(forms[at]):  # 荷が落下、
            is_listed = forms[at + 1].kind == Kind.OTHER and forms[at + 1].comma and bounds[at + 2] not in clauses
            is_listed = is_listed and words[bounds[at + 1] + forms[at + 1].last].fields[2].startswith("サ変")
            if not is_listed:  # 下痢、嘔吐、
                forms[at] = replace(forms[at], kind=Kind.CHAIN, predicate=True)
        if at and forms[at].kind == Kind.CHAIN and forms[at - 1].kind == Kind.GENITIVE and heads[at - 1] == at:
            forms[at] = replace(forms[at], kind=Kind.OTHER, predicate=False)  # 桝の床付け、
        if at and forms[at].comma and _ends_an_occasion(forms[at - 1], forms[at]):
            forms[at], heads[at - 1] = replace(forms[at], kind=Kind.OCCASION, formal=True), at
    phrases = Phrases(bounds, [*heads, -1], forms)
    _repair(phrases)
    _fill_gaps(phrases)
    return phrases


def supply_the_tense(phrases: Phrases, words: Sequence[Word]) -> None:
    """A trouble is often told in notes that stop at a verbal noun: 移動したところ、作業者が滑落。 It took place."""
    bounds, _, forms = phrases
    last = forms[-1]
    is_verbal = last.kind == Kind.OTHER and words[bounds[-2] + last.last].fields[2].startswith("サ変")
    if not is_verbal or len(forms) < 2 or forms[-2].kind in MODIFIERS:
        return
    # But 触れると、感電。 is a warning.
    if not any(each.kind == Kind.CONDITION and (each.comma or each.text[-1] in "とば") for each in forms):
        forms[-1] = replace(last, kind=Kind.RELATIVE, key=last.key.lstrip("-"), predicate=True, past=True)


def _after_reasons(words: Sequence[Word]) -> set[int]:
    """With no comma after ため or 際, the parser takes it for the first half of the next noun: 点検のため脚立に."""
    return {
        at + 1
        for at, word in enumerate(words[:-1])
        if word.surface in _WITHOUT_A_COMMA
        and at
        and (words[at - 1].surface == "の" or words[at - 1].fields[4])
        and words[at + 1].role in "nNldp"
    }


def _ends_an_occasion(before: Form, form: Form) -> bool:
    """突き飛ばされた勢いで、 is a clause, whose plain noun says nothing alone."""
    is_plain = form.kind == Kind.SETTING and form.text[-1] == "で" and form.key[0] != "-"
    return is_plain and before.kind == Kind.RELATIVE and before.past and not before.comma and not form.named


def _runs_on(words: Sequence[Word], opening: int, start: int, stop: int) -> bool:
    """Whether the bunsetsu at `start` is the later half of the phrase that began at `opening`."""
    before, first = words[start - 1], words[start]
    pos1, _, _, _, _, lemma = first.fields
    if pos1 in ("助詞", "助動詞", "接尾辞") or before.fields[0] == "接頭辞":
        return True
    if before.surface in "てで" and before.fields[1] == "接続助詞" and lemma in ("行く", "来る"):
        return True  # 連れて|行き
    if start == opening + 1 and len(before.surface) == 1 and before.fields[0] == pos1 == "名詞":
        return not opening or words[opening - 1].fields[0] in FUNCTION_PARTS  # 後|軸, but not 9時|頃|社長
    if lemma in _JOIN_A_CLAUSE and (before.fields[4] or before.surface in ("この", "その")):
        return stop - start == 1 or words[start + 1].fields[0] in FUNCTION_PARTS
    if before.surface in "にをと" and (pos1 == "動詞" or first.surface in ("とも", "共")):
        text = wording_of(words[start - 1 : stop]).rstrip("、,")
        return bool(grammar.POSTPOSITION.match(text))
    if pos1 == "名詞" and before.fields[0] == "動詞" and before.fields[4] == "連用形-一般" and before.role == Role.VERB:
        # With no case before it, a bare continuative verb is the first half of a noun: 逃げ|面, 切り替え|作業.
        return len(first.surface) == 1 or start < 2 or words[start - 2].surface not in _CASES
    return first.role in "dt" and before.role in "cto" and _is_one_date(words[opening:stop])


def _is_one_date(words: Sequence[Word]) -> bool:
    return form_of(tuple(words)).kind == Kind.TIME


def _repair(phrases: Phrases) -> None:
    _, heads, forms = phrases
    root = clause_end = len(forms) - 1
    for at in reversed(range(root)):
        form, head = forms[at], heads[at]
        while head < root and _cannot_govern(forms[head], form):
            head = heads[head]
        if form.comma and (form.kind in LINKS or (form.predicate and form.kind == Kind.CONDITION)):
            clause_end = at
        elif head > clause_end and not _reaches_on(form):
            head = clause_end
        heads[at] = at + 1 if head > at + 1 and not form.comma and _is_counted_from(forms, heads, at) else head
        if form.text.endswith(grammar.CONJUNCTIONS):  # of AまたはBにより, A is not shown without B
            heads[at] = next((each for each in range(at + 1, head) if forms[each].kind == Kind.SETTING), heads[at])
        if form.text.endswith(grammar.COORDINATORS) and not form.predicate:
            heads[at] = _its_like(forms, heads, at)
        if form.comma and form.text == "こと":  # …こと、…ことから is one list of grounds
            items = (each for each in range(at + 1, clause_end + 1) if forms[each].text.startswith("こと"))
            heads[at] = next(items, head)
        if form.predicate and form.kind in (Kind.OCCASION, Kind.CONTRAST):
            clause_end = at
    # The parser tends to hang the first names of an opening list of sources on the predicate.
    for at, form in enumerate(forms[:root]):
        if form.kind == Kind.SOURCE:
            heads[:at] = [min(head, at) for head in heads[:at]]
        if form.predicate or form.kind not in (Kind.OTHER, Kind.GENITIVE, Kind.CASE, Kind.TIME):
            break


def _fill_gaps(phrases: Phrases) -> None:
    """In 運転手は重傷、同乗者は死亡した a bare noun ends a clause: it stands between two subjects, with no verb."""
    _, heads, forms = phrases
    subject = None
    for at, form in enumerate(forms[:-1]):
        if form.kind in SUBJECTS:
            subject = None if form.comma else at
        elif form.kind in LINKS or (form.comma and form.kind != Kind.OTHER):
            subject = None
        elif form.comma and subject is not None:
            pause = next((each for each in range(at + 1, len(forms)) if forms[each].comma), len(forms))
            is_bare = not (form.person or form.predicate or form.text.endswith(grammar.CONJUNCTIONS))
            if is_bare and any(each.kind == forms[subject].kind for each in forms[at + 1 : pause]):
                forms[at] = replace(form, kind=Kind.CHAIN, predicate=True)
                heads[subject:at] = [min(head, at) for head in heads[subject:at]]
                heads[subject] = at
            subject = None


def _its_like(forms: Sequence[Form], heads: Sequence[int], item: int) -> int:
    """The next item of a list, which the parser misses behind a modifier: 青葉銀行と港町に本店を置く若葉銀行."""
    form, at = forms[item], heads[item]
    while at >= 0 and forms[at].kind not in LINKS:
        other = forms[at]
        are_names = form.named and form.person and other.named and other.person
        if not other.predicate and (other.key == form.key or are_names):
            return at
        at = heads[at]
    return heads[item]


def _is_counted_from(forms: Sequence[Form], heads: Sequence[int], at: int) -> bool:
    """Whether the next phrase picks or measures from this one: 3台のうち, 入院して3日後, 下から見て2段目."""
    text, following = forms[at].text, forms[at + 1].text
    if text[-1] not in "ちてら":
        return False
    if text.endswith("うち") or grammar.ELAPSED.match(following):
        return True
    if text in ("見て", "みて", "数えて") and forms[at - 1].text.endswith("から"):
        return True
    origins = [each for each in range(at, heads[at]) if heads[each] == heads[at] and forms[each].text.endswith("から")]
    return len(origins) > 1 and origins[0] == at and following.lstrip("約")[:1].isdigit()


def _reaches_on(form: Form) -> bool:
    is_an_aim = form.text.endswith("うと") and form.kind == Kind.QUOTE  # 取り替えようと、
    return (
        form.kind in _REACH_ON
        or is_a_theme(form)
        or (form.comma and form.kind in _REACH_WITH_A_COMMA and not is_an_aim)
    )


def is_a_theme(form: Form) -> bool:
    return form.text.endswith(("については", "に関しては", "につきましては", "につきまして"))


def first_half_of(forms: Sequence[Form], clause: int) -> int | None:
    """The relative clause that this clause may belong to, whatever the parser says: 製造し、罪に問われた社長."""
    for at in range(clause + 1, len(forms) - 2):
        if forms[at].kind in SUBJECTS or forms[at].kind in LINKS:
            break
        if forms[at].kind == Kind.RELATIVE and forms[at].past:
            return at
    return None


def _cannot_govern(head: Form, dependent: Form) -> bool:
    if head.kind in (Kind.TIME, Kind.CONNECTIVE):
        return dependent.kind not in MODIFIERS and dependent.kind != Kind.CASE
    if dependent.kind in LINKS and not head.comma and head.kind in (Kind.CHAIN, Kind.OTHER) and head.predicate:
        # A pause marks a wider break than the one that follows it.
        return dependent.comma or (head.kind == Kind.OTHER and dependent.kind != Kind.CHAIN)
    is_a_plain_noun = not head.predicate and head.kind in (Kind.SETTING, Kind.OBJECT, Kind.SUBJECT, Kind.TOPIC)
    if dependent.kind in SUBJECTS:  # but 原因は劣化で is a clause
        return not head.predicate and head.kind in (Kind.CASE, Kind.OBJECT, *SUBJECTS)
    return is_a_plain_noun and (dependent.kind == Kind.OBJECT or (dependent.kind in LINKS and not head.comma))
