"""The roles, and the labels (現象：, 【原因】, a heading) by which a writer may have named them."""

import re
from collections.abc import Mapping
from enum import IntEnum

from summarizer.text.cues import WHY, is_pending


class Role(IntEnum):
    """`HARM` is the event's worst consequence. `POINT` is the main point of a text that has no trouble in it."""

    EVENT = 0
    HARM = 1
    CAUSE = 2
    ACTION = 3
    PREVENTION = 4
    POINT = 5


CAUSE_AND_REMEDIES = (Role.CAUSE, Role.ACTION, Role.PREVENTION)

# The first that matches decides: 不具合原因 is a cause, and 再発防止対策 no mere action.
_NAMES = (
    (
        re.compile(
            "再発防止|恒久|予防|防止[策対措]|[水横]平?展開|是正|(?:同種|類似)..の防止|今後の(?:対[策応]|取り?組)|改善[策案]|歯止め|^今後$"
        ),
        Role.PREVENTION,
    ),
    (
        re.compile(
            "(?<!^[要未])(?<!報道|広報)(?<!プレス)(?:対策|処置|措置|対応|対処)(?![者日]|品の|状況|期限|部署|区分|時間)"
        ),
        Role.ACTION,
    ),
    (re.compile(f"[原要真]因(?!物|区分|分類|コード)|メカニズム$|^{WHY}$"), Role.CAUSE),
    (re.compile("^(?:被害|影響|損害)(?:状況|範囲|内容)?$"), Role.HARM),
    (
        re.compile(
            "(?:現象|症状|^(?:発生)?状況|事象|問題点?|(?:不具合|故障|不良|異常|障害|トラブル|苦情|クレーム)の?(?:内容|状況)?"
            "|(?:事故|災害|逸脱|不適合)の?(?:内容|状況))$"
        ),
        Role.EVENT,
    ),
    (re.compile("^(?:結論|決定事項|要旨|要点|まとめ)$"), Role.POINT),
)
_UNREAL = re.compile(r"(?:予定|計画|想定|候補|未実施|(?<![事提])案)\W?$")
_PRESUMED = re.compile("推[定測察]|想定|仮説")
_SETTLED = re.compile("真因|真の|根本|確定")
_LAST_ACTION = re.compile("(?:発生|流出|根本|本格|抜本的?)?対策|本格対[応処]")
_AND = re.compile("[と・/／]|及び|および")
# 設備故障　2件 is no label, though it ends as one does.
_ONLY_A_LABEL = re.compile(
    "(?:(?:発生|推定|直接|根本|応急|暫定|恒久|修正|是正|予防|今後|不具合|不適合|異常|障害|故障)の?)?"
    f"(?:[原要真]因|[事現]象|症状|状況|問題|[処措]置|対[策応処]|再発防止|予防|歯止め|影響|被害|内容|{WHY})(?:内容|範囲|究明|対?策)?"
    r"(?:[（(]\w+[）)])?"
)


def role_named(label: str) -> Role | None:
    return next((role for names, role in _NAMES if names.search(label)), None)


def is_only_a_label(name: str) -> bool:
    """Whether it names a role and says nothing of the case."""
    return bool(_ONLY_A_LABEL.fullmatch(name)) and role_named(name) is not None


def is_unreal(label: str) -> bool:
    """Under 処置（予定） or 想定, nothing has taken place."""
    return bool(label and _UNREAL.search(label)) and not _AND.search(label)


def is_presumed(label: str) -> bool:
    return bool(_PRESUMED.search(label))


def roles_of(labels: Mapping[str, str]) -> dict[str, Role | None]:
    """Of labels, each with its answer. 原因と対策 decides nothing.

    Beside 処置, which says what was done at once, 対策 says what is changed for good.
    """
    roles = {label: None if _names_two_roles(label) else role_named(label) for label in labels}
    actions = [label for label, role in roles.items() if role is Role.ACTION]
    lasting = [label for label in actions if _LAST_ACTION.fullmatch(label)]
    if len(lasting) < len(actions) and Role.PREVENTION not in roles.values():
        roles |= dict.fromkeys(lasting, Role.PREVENTION)
    causes = [label for label, role in roles.items() if role is Role.CAUSE]
    # Beside 真因, a 推定原因 has been superseded, and so have the steps that led to it.
    is_settled = any(_SETTLED.search(each) and not is_pending(labels[each]) for each in causes)
    passed = [each for each in causes if is_settled and (is_presumed(each) or re.fullmatch(WHY, each))]
    return roles | dict.fromkeys([*passed, *filter(_UNREAL.search, causes)])


def _names_two_roles(label: str) -> bool:
    return len({role_named(each) for each in _AND.split(label)} - {None}) > 1
