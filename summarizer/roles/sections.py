"""A text's outline: which label or heading each sentence stands under, however the writer laid it out."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from summarizer.roles.labels import (
    CAUSE_AND_REMEDIES,
    Role,
    is_only_a_label,
    is_presumed,
    is_unreal,
    role_named,
    roles_of,
)
from summarizer.text import cues
from summarizer.text.sentences import Sentence
from summarizer.text.verdicts import verdict_of

_MAX_NAME_CHARS = 12
_NUMBER = (
    r"(?P<number>(?:第|議題|D)?\d{1,2}(?:[.．-]\d{1,2})*(?:[章節.．)）:：]|(?=[\s（(]))"
    r"|[(（]\d{1,2}[)）]|[①-⑳]|[Ⅰ-Ⅹア-コ](?=[\s.．])[.．]?|[■◆▼●])\s*"
)
_NUMBERED = re.compile(_NUMBER)
_SERIES = re.compile(r"(?P<figure>\d+)|(?P<circled>[①-⑳])|(?P<roman>[Ⅰ-Ⅹ])|(?P<kana>[ア-コ])")
_DECORATION = re.compile(r"^[\W\d_]+|[\W_]+$|[(（][^)）]{0,12}[)）]$|\s")
_BARE_NAME = re.compile("[一-鿿の]{2,6}")
# With no colon: 原因⇥…, 6 原　因　…, | 原因 | …, D4（原因）….
_SPACED = re.compile(
    rf"(?:\|\s*|{_NUMBER})?"
    rf"(?:(?P<name>(?:[一-鿿][ 　]+){{1,3}}[一-鿿]|{cues.WHY}|[^\W\dをがはにで]{{2,10}}(?:[（(]\w{{1,4}}[）)])?)"
    r"(?P<gap>\s*[|:：]\s*|\s+)"
    r"|[（(](?P<bracketed>\w{2,8})[）)]\s*)(?=[^\s.．…])"
)
_A_CELL = re.compile(r"[\t|][ 　]*[^\s|]")
# A sentence that says nothing but that a list follows. Any other may call its list a guess, a plan or excluded.
_ANNOUNCES = re.compile(
    "(?P<topic>再発防止(?:のため|策?として)|[^、。]{1,6}の結果|[一-鿿・]{1,8}(?:は|として))?[、，]?(?:以下|下記|次)の"
    r"(?:(?:とおり|通り|[\d二三四五]+[点つ])(?:です|である|が挙げられる)?"
    "|(?P<noun>[一-鿿]{2,6})(?:を(?:講じ|実施し|行っ|とっ)た|が(?:判明し|[分わ]かっ)た))[。：:]?"
)
_A_TITLE = re.compile("(?:[書票簿]|報告)$|報告書|記録")


class Section(NamedTuple):
    """A sentence's place under the labels. Its text proper starts after `skip` characters; a heading has none."""

    role: Role | None
    skip: int
    label: str = ""
    is_spaced: bool = False  # no mark sets the label off from its text

    @property
    def is_unreal(self) -> bool:
        return is_unreal(self.label)

    @property
    def is_idle(self) -> bool:
        """Whether the label only names the text's role. Not 推定原因, nor the 被害 of 被害：なし."""
        return self.role not in (None, Role.HARM) and not (self.is_unreal or is_presumed(self.label))


class _Label(NamedTuple):
    """Where `name` is "", it only ends the section before it."""

    name: str
    skip: int
    is_spaced: bool = False


def sections(sentences: Sequence[Sentence]) -> list[Section]:
    """A label holds until the next one. A plain short line may be a heading or a value, so it is left as text."""
    labels = _with_like_headings(sentences, _with_spaced_labels(sentences, list(map(_label, sentences))))
    lists = {at: each for at, pair in enumerate(pairwise(sentences)) if (each := _announced(*pair)) is not None}
    if not (lists or any(labels)):
        return [Section(None, sentence.marker) for sentence in sentences]
    answers = {label.name: each.text[label.skip :] for each, label in zip(sentences, labels, strict=True) if label}
    if labels[0] and labels[0].skip == len(sentences[0].text) and _A_TITLE.search(labels[0].name):
        del answers[labels[0].name]  # 是正処置報告書 heads the trouble too
    roles = roles_of(answers)
    roles |= _inherited(sentences, labels, roles)
    found: list[Section] = []
    name = ""
    listed: Role | None = None
    for at, (sentence, label) in enumerate(zip(sentences, labels, strict=True)):
        name, skip, is_spaced = label or _Label(name, sentence.marker)
        if at in lists:
            skip, listed = len(sentence.text), _role_of_a_list(lists[at])
        elif label or not sentence.list_item:
            listed = None
        found.append(Section(roles.get(name) if listed is None else listed, skip, name, is_spaced))
        if skip < len(sentence.text) and roles.get(name) is None and not name.endswith("想定"):
            name = ""  # 復旧予定：15時 says nothing of what follows
    return found


def _label(sentence: Sentence) -> _Label | None:
    text = sentence.text
    if field := cues.field_label(text):
        if verdict_of(sentence) and role_named(field[0]) is None:
            return _Label(field[0], sentence.marker)
        return _Label(field[0], len(text) if cues.is_record_field(text) and role_named(field[0]) is None else field[1])
    if name := _heading_name(sentence):
        is_bare = text[0] not in "・･-*" and _BARE_NAME.fullmatch(name)
        is_marked = sentence.heading and not text[0].isalpha()
        if is_marked or ((sentence.heading or is_bare) and role_named(name) is not None):
            return _Label(name, len(text))
    return None


def _heading_name(sentence: Sentence) -> str:
    """Of a line that is short enough to be a heading; else ""."""
    text = sentence.text
    if len(text) > 2 * _MAX_NAME_CHARS or not sentence.whole_line or text[-1] == "。":
        return ""
    rest = text[number.end() if (number := _NUMBERED.match(text)) else sentence.marker :]
    name = _DECORATION.sub("", rest)
    is_one_name = len(rest.split()) in (1, len(name))  # 原　因, but not 原因　摩耗
    return name if len(name) <= _MAX_NAME_CHARS and (is_one_name or sentence.heading) else ""


def _with_spaced_labels(sentences: Sequence[Sentence], labels: list[_Label | None]) -> list[_Label | None]:
    """A space sets a label off in a form, which names two parts so. Its other fields end their sections.

    Elsewhere it takes a wider gap and then prose, since 原因⇥件数 heads a table.
    """
    fields = {
        at: found
        for at, (each, label) in enumerate(zip(sentences, labels, strict=True))
        if (not label or label.skip == len(each.text) or role_named(label.name) is None)
        and (found := _SPACED.match(each.text))
    }
    names = {at: "".join((each["name"] or each["bracketed"]).split()) for at, each in fields.items()}
    parts = {
        at
        for at, name in names.items()
        if is_only_a_label(name)
        and not (verdict_of(sentences[at]) or _A_CELL.search(sentences[at].text, fields[at].end()))
    }
    is_a_form = len({role_named(names[at]) for at in parts}) > 1
    if not (
        is_a_form or any(fields[at]["gap"] not in (None, " ", "　") and sentences[at].text[-1] == "。" for at in parts)
    ):
        return labels
    for at, field in fields.items():
        if at in parts:
            labels[at] = _Label(names[at], field.end(), is_spaced=True)
        elif not labels[at] and (field["gap"] or field["number"]):
            labels[at] = _Label("", sentences[at].marker)
    return labels


def _with_like_headings(sentences: Sequence[Sentence], labels: list[_Label | None]) -> list[_Label | None]:
    """After 4. 原因, a short line 5. 添付資料 is a heading too. After a plain 原因, so is a plain 備考."""
    styles = {
        _style(sentence)
        for sentence, label in zip(sentences, labels, strict=True)
        if label and label.skip == len(sentence.text) and role_named(label.name) is not None
    }
    for at, sentence in enumerate(sentences if styles else ()):
        if not at or labels[at] or (style := _style(sentence)) not in styles or not (name := _heading_name(sentence)):
            continue
        if style and at + 1 < len(sentences) and style not in map(_style, sentences[at - 1 : at + 2 : 2]):
            labels[at] = _Label(name, len(sentence.text))
        elif not style and sentence.heading and _is_complete(sentences[at - 1]):
            labels[at] = _Label("", sentence.marker)
    return labels


def _is_complete(sentence: Sentence) -> bool:
    return sentence.list_item or sentence.text[-1] == "。"


def _number(sentence: Sentence) -> str:
    return found["number"] if (found := _NUMBERED.match(sentence.text)) else ""


def _style(sentence: Sentence) -> str:
    """Its numbering, with each series' name for the numeral: 2. and 10. are alike."""
    return _SERIES.sub(lambda found: str(found.lastgroup), _number(sentence))


def _inherited(
    sentences: Sequence[Sentence], labels: Sequence[_Label | None], roles: dict[str, Role | None]
) -> dict[str, Role | None]:
    """Under 3. 原因, the heading 3.1 設備 is of a cause too."""
    found: dict[str, Role | None] = {}
    chapter, role = "", None
    for sentence, label in zip(sentences, labels, strict=True):
        if label and label.skip == len(sentence.text) and (digits := re.findall(r"\d+", _number(sentence))):
            if len(digits) == 1:
                chapter, role = digits[0], roles.get(label.name)
            elif digits[0] == chapter and role in CAUSE_AND_REMEDIES and role_named(label.name) in (None, Role.POINT):
                is_open = is_presumed(label.name) or is_unreal(label.name) or cues.is_pending(label.name)
                found[label.name] = None if is_open or cues.names_a_record(label.name) else role
    return found


def _announced(sentence: Sentence, following: Sentence) -> str | None:
    """What the sentence calls the list that follows, if that is all it does: 以下の原因が判明した."""
    if not (following.list_item and (found := _ANNOUNCES.fullmatch(sentence.text))):
        return None
    name = (found["topic"] or "").removesuffix("は") + (found["noun"] or "")
    is_settled = not (is_unreal(name) or is_presumed(name) or name.startswith("未"))
    return name if is_settled and (not name or role_named(name) in CAUSE_AND_REMEDIES) else None


def _role_of_a_list(name: str) -> Role | None:
    """以下の措置 may be either kind of remedy, and so decides nothing."""
    role = roles_of({name: ""})[name]
    return role if role in (Role.CAUSE, Role.PREVENTION) else None
