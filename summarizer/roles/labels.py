"""The roles, and the labels (現象：, 【原因】, a heading) by which a writer may have named them."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from summarizer.text.cues import WHY, field_label, is_pending, is_record_field
from summarizer.text.sentences import Sentence
from summarizer.text.verdicts import verdict_of


class Role(IntEnum):
    """`HARM` is the event's worst consequence. `POINT` is the main point of a text that has no trouble in it."""

    EVENT = 0
    HARM = 1
    CAUSE = 2
    ACTION = 3
    PREVENTION = 4
    POINT = 5


_MAX_LABEL_CHARS = 12
# The first that matches decides: 不具合原因 is a cause, and 再発防止対策 no mere action.
_NAMES = (
    (
        re.compile("再発防止|恒久|予防|防止[策対措]|[水横]平?展開|是正|今後の対[策応]|改善[策案]|歯止め|^今後$"),
        Role.PREVENTION,
    ),
    (re.compile("(?<!^[要未])(?:対策|処置|措置|対応|対処)(?!者|日|状況|期限|部署|区分|時間)"), Role.ACTION),
    (re.compile(f"[原要真]因(?!物|区分|分類|コード)|^{WHY}$"), Role.CAUSE),
    (re.compile("^(?:被害|影響|損害)(?:状況|範囲|内容)?$"), Role.HARM),
    (
        re.compile(
            "(?:現象|症状|^(?:発生)?状況|事象|問題点?|(?:不具合|故障|不良|異常|障害|トラブル|苦情|クレーム)の?(?:内容|状況)?)$"
        ),
        Role.EVENT,
    ),
    (re.compile("^(?:結論|決定事項|要旨|要点|まとめ)$"), Role.POINT),
)
_UNREAL = re.compile(r"(?:予定|計画|想定|候補|未実施|(?<![事提])案)\W?$")
# A sentence that says nothing but that a list follows. Any other may call its list a guess, a plan or excluded.
_ANNOUNCES = re.compile(
    "(?P<topic>再発防止(?:のため|策?として)|[^、。]{1,6}の結果|[一-鿿・]{1,8}(?:は|として))?[、，]?(?:以下|下記|次)の"
    r"(?:(?:とおり|通り|[\d二三四五]+[点つ])(?:です|である|が挙げられる)?"
    "|(?P<noun>[一-鿿]{2,6})(?:を(?:講じ|実施し|行っ|とっ)た|が(?:判明し|[分わ]かっ)た))[。：:]?"
)
_A_TITLE = re.compile("(?:[書票簿]|報告|記録)$")
_PRESUMED = re.compile("推[定測察]")
_SETTLED = re.compile("真因|真の|根本|確定")
_LAST_ACTION = re.compile("対策")
_AND = re.compile("[と・/／]|及び|および")
_BARE_NAME = re.compile("[一-鿿の]{2,6}")
_DECORATION = re.compile(r"^[\W\d_]+|[\W_]+$|[(（][^)）]{0,12}[)）]$")


class Section(NamedTuple):
    """A sentence's place under the labels. Its text proper starts after `skip` characters; a heading has none."""

    role: Role | None
    skip: int
    label: str = ""

    @property
    def is_unreal(self) -> bool:
        """Under 処置（予定） or 想定, nothing has taken place."""
        return bool(self.label and _UNREAL.search(self.label)) and not _AND.search(self.label)

    @property
    def is_qualified(self) -> bool:
        """Whether the text would claim more without its label."""
        return self.is_unreal or bool(_PRESUMED.search(self.label))


def sections(sentences: Sequence[Sentence]) -> list[Section]:
    """A label holds until the next one. A plain short line may be a heading or a value, so it is left as text."""
    labels = [_label(sentence) for sentence in sentences]
    lists = {at: each for at, pair in enumerate(pairwise(sentences)) if (each := _announced(*pair)) is not None}
    if not (lists or any(labels)):
        return [Section(None, sentence.marker) for sentence in sentences]
    answers = {label[0]: each.text[label[1] :] for each, label in zip(sentences, labels, strict=True) if label}
    if labels[0] and labels[0][1] == len(sentences[0].text) and _A_TITLE.search(labels[0][0]):
        del answers[labels[0][0]]  # 是正処置報告書 heads the trouble too
    roles = _roles(answers)
    found: list[Section] = []
    name = ""
    listed: Role | None = None
    for at, (sentence, label) in enumerate(zip(sentences, labels, strict=True)):
        name, skip = label or (name, sentence.marker)
        if at in lists:
            skip, listed = len(sentence.text), _role_of_a_list(lists[at])
        elif label or not sentence.list_item:
            listed = None
        found.append(Section(roles.get(name) if listed is None else listed, skip, name))
        if skip < len(sentence.text) and roles.get(name) is None and not name.endswith("想定"):
            name = ""  # 復旧予定：15時 says nothing of what follows
    return found


def _announced(sentence: Sentence, following: Sentence) -> str | None:
    """What the sentence calls the list that follows, if that is all it does: 以下の原因が判明した."""
    if not (following.list_item and (found := _ANNOUNCES.fullmatch(sentence.text))):
        return None
    name = (found["topic"] or "").removesuffix("は") + (found["noun"] or "")
    return None if _UNREAL.search(name) or _PRESUMED.search(name) else name


def _role_of_a_list(name: str) -> Role | None:
    """以下の措置 may be either kind of remedy, and so decides nothing."""
    role = None if _names_two_roles(name) else role_named(name)
    return role if role in (Role.CAUSE, Role.PREVENTION) else None


def role_named(label: str) -> Role | None:
    return next((role for names, role in _NAMES if names.search(label)), None)


def _label(sentence: Sentence) -> tuple[str, int] | None:
    text = sentence.text
    if field := field_label(text):
        if verdict_of(sentence) and role_named(field[0]) is None:
            return field[0], sentence.marker
        return field[0], len(text) if is_record_field(text) and role_named(field[0]) is None else field[1]
    if len(text) <= 2 * _MAX_LABEL_CHARS and sentence.whole_line and text[-1] != "。":
        name = _DECORATION.sub("", text[sentence.marker :])
        is_bare = text[0] not in "・･-*" and _BARE_NAME.fullmatch(name)
        is_marked = sentence.heading and not text[0].isalpha()
        if len(name) <= _MAX_LABEL_CHARS and (
            is_marked or ((sentence.heading or is_bare) and role_named(name) is not None)
        ):
            return name, len(text)
    return None


def _roles(labels: Mapping[str, str]) -> dict[str, Role | None]:
    """Of labels, each with its answer. 原因と対策 decides nothing.

    Beside 処置, which says what was done at once, 対策 says what is changed for good.
    """
    roles = {label: None if _names_two_roles(label) else role_named(label) for label in labels}
    actions = [label for label, role in roles.items() if role is Role.ACTION]
    lasting = [label for label in actions if _LAST_ACTION.fullmatch(label)]
    if len(lasting) < len(actions) and Role.PREVENTION not in roles.values():
        roles |= dict.fromkeys(lasting, Role.PREVENTION)
    causes = [label for label, role in roles.items() if role is Role.CAUSE]
    # Beside 真因, a 推定原因 has been superseded.
    is_settled = any(_SETTLED.search(each) and not is_pending(labels[each]) for each in causes)
    return roles | {each: None for each in causes if _UNREAL.search(each) or (is_settled and _PRESUMED.search(each))}


def _names_two_roles(label: str) -> bool:
    return len({role_named(each) for each in _AND.split(label)} - {None}) > 1
