"""Which columns hold the body, the id, the title and the date, and the document that a row of them makes."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf

from indexer.files.dates import date_if_any, is_blank, is_rough
from indexer.files.rows import NO_COLUMN, NO_ID, ReadOptions, check_length
from indexer.files.split_dates import date_parts, joined_date
from summarizer.dates import PartialDate
from summarizer.document import KINDS, Document, well_formed
from summarizer.errors import InputError
from summarizer.roles.labels import Role, role_named
from summarizer.text.cues import field_label, is_record_field

# For each role, groups of names from the surest down. Two columns from one group are ambiguous.
_NAMES = {
    "body": (
        "body 本文 記事本文",
        "text content contents 内容 テキスト 報告内容 作業内容 記事内容 業務内容 対応内容 点検内容 日報内容",
        "description details report article message 詳細 記事 報告 文章 報告事項",
    ),
    "id": (
        "id",
        "documentid docid reportid articleid 文書id 記事id 報告id 管理番号 管理no 文書番号 報告番号 報告no 報告書番号 "
        "報告書no 記事番号 受付番号 受付no 整理番号",
        "番号 no number # 通番 連番 項番 通し番号",
    ),
    "title": ("title タイトル 件名 題名 表題 標題", "subject headline 見出し 題目"),
    "date": (
        "date 日付 日時 年月日 日にち datetime",
        "発生日 発生日付 発生日時 発生年月日 作業日 実施日 点検日 掲載日 公開日 配信日 配信日時 発行日 "
        "いつ published publishedat pubdate",
        "報告日 報告日時 reportdate",
        "作成日 作成日時 作成年月日 記入日 記録日 登録日 登録日時 受付日 投稿日 created createdat timestamp @timestamp",
    ),
    "kind": ("kind",),
}
_RANKS = {
    name: (role, rank) for role, groups in _NAMES.items() for rank, group in enumerate(groups) for name in group.split()
}
# These date a report that has no surer field, and stay in its metadata. They are too weak to tell a header or a form
# by, and no table is refused for having two of them.
_LESSER_DATES = (
    "発生月日 作業月日 実施月日 点検月日 作業年月日 実施年月日 点検年月日 作業日時 実施日時 点検日時 月日 月/日 "
    "報告年月日 報告月日 受付日時 提出日 送信日時 送信日 受信日時 受信日 発生年月 発生月 発生時期 年月"
)
# So do these. The day of the trouble comes before that of the paperwork, and the day of any other step last.
_DAY = "(?:日付?|日時|年月日)"
_OF_THE_TROUBLE = re.compile(f"(?:発災|被災|受傷|故障|事故|災害|不具合|異常|不良|障害|トラブル)(?:発生)?{_DAY}")
_OF_A_STEP = re.compile(f"(?:故障|異常|不具合)?(?:発見|発覚|停止|起票|依頼|受付|訪問|出動|修理|対応|処置){_DAY}")
_LESSER_RANKS = {name: rank for rank, name in enumerate(_LESSER_DATES.split(), len(_NAMES["date"]))}
_REMARK = re.compile(r"(?<=.)(?:\([^()]*\)|\[[^\[\]]*\]|※.{0,100})$")
# Columns that each tell a part of a report. The head of a compound is its end: 推定原因 is a cause, 原因区分 is not.
_PART = re.compile(
    r"(?:[^ぁ-ん]|[のとび]){0,10}?"
    r"(?:現象|症状|事象|不具合|(?:発生|災害|事故|被害|故障|不具合)の?状況|^状況|経緯|原因|要因|調査結果|対策|処置|措置|対処|防止策?"
    r"|(?<![未非])対応|(?:故障|異常|不良|事故|災害|トラブル|クレーム|苦情|修理|是正)(?=の?[内概]))"
    r"(?:の?(?:内容|詳細|概要)|方法|案|等)?\d?"
    r"|symptoms?|(?:root)?cause|(?:corrective|preventive)action|countermeasures?"
)
_FILING_WORD = "区分|分類|コード|番号|担当|者|部署|期限|日|状況|有無|要否|費用?"
_FILING = re.compile(rf"\(.{{0,100}}(?:{_FILING_WORD})\)$")
_TRACKING = re.compile(
    f"(?:{_FILING_WORD}|種別|済み?|完了|予定|納期|状態|進捗|ステータス|フラグ|可否|[数額率先]|未対[応策])$"
)
_STATES = (Role.EVENT, Role.HARM)  # whose names may end in 状況
_ITEM_NUMBER = re.compile(r"^(?:\d\d?[.)、]?|\(\d\d?\)|[■□●◆])(?=[^\x00-\x7f])")
_LABEL = re.compile(r"(?:[^\d。、をはが☐☑☒]{1,12}|[a-z/]{1,30})(?:(?<![\x00-\x7f])\d)?")


@dataclass(frozen=True, slots=True)
class Columns:
    """The names, as the file spells them, of the columns that have a role."""

    body: tuple[str, ...]
    id: str | None
    title: str | None
    date: str | None
    kind: str | None
    date_parts: tuple[str, ...]
    spare_date: str | None  # for a row that has no day in a column such as 故障日


def folded(name: str) -> str:
    """A name without what people vary: case, width, spaces and punctuation."""
    return re.sub(r"[\s_\-.:*【】\ufeff\u200b]", "", unicodedata.normalize("NFKC", name).casefold())


def _bare(name: str) -> str:
    """Folded, and without its number or a remark. A cell too long to be a name gives nothing."""
    return _REMARK.sub("", _ITEM_NUMBER.sub("", folded(name))) if len(name) <= 100 else ""


def _known(name: str) -> tuple[str, int] | None:
    return _RANKS.get(_bare(name))


def _rank(name: str, role: str) -> float | None:
    if known := _known(name):
        return known[1] if known[0] == role else None
    # Two header rows make 発生（月日） of 発生 above 月日.
    for spelling in (_bare(name), re.sub("[()]", "", folded(name))) if role == "date" else ():
        if spelling in _LESSER_RANKS:
            return _LESSER_RANKS[spelling]
        if _OF_THE_TROUBLE.fullmatch(spelling):
            return _RANKS["報告日"][1] - 0.5
        if _OF_A_STEP.fullmatch(spelling):
            return inf
    return None


def _is_of_the_trouble(name: str | None) -> bool:
    return bool(name and _OF_THE_TROUBLE.fullmatch(_bare(name)))


def names_the_day(name: str) -> bool:
    """Of a trouble, as 発生日 does, and not of the paperwork."""
    return (rank := _rank(name, "date")) is not None and 0 < rank < _RANKS["報告日"][1]


def surest_first(names: Iterable[str], role: str) -> list[str]:
    """The names of columns or fields that could have the role. Those that are equally sure keep their order."""
    ranks = {name: rank for name in names if (rank := _rank(name, role)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def is_part(name: str) -> bool:
    return bool(_PART.fullmatch(_bare(name))) and not _FILING.search(folded(name))


def _tells_a_role(name: str) -> bool:
    """Whether the summarizer would take it for a label, as it does 真因. 対策費用 only keeps track of a remedy."""
    bare = _bare(name)
    line = f"{bare}：…"
    role = role_named(bare) if field_label(line) and not is_record_field(line) else None
    return role is not None and not _FILING.search(folded(name)) and (role in _STATES or not _TRACKING.search(bare))


def is_label(text: str) -> bool:
    """Whether a cell could name another: a few words, and no sentence, number or date."""
    return bool(_LABEL.fullmatch(_bare(text)))


def role_of(name: str) -> str | None:
    return known[0] if (known := _known(name)) else "body" if is_part(name) else None


def named_columns(options: ReadOptions) -> dict[str, tuple[str, ...]]:
    """The columns that the options name for each role that they settle."""
    singles = {"id": options.id_column, "title": options.title_column, "date": options.date_column}
    named = {role: () if name == NO_COLUMN else (name,) for role, name in singles.items() if name is not None}
    return named | ({"body": options.body_columns} if options.body_columns else {})


def roles_in(names: Sequence[str], options: ReadOptions) -> set[str]:
    """The roles that these names could fill, were they the header."""
    roles = {role for name in names if (role := role_of(name))}
    if options.body_columns:
        roles.discard("body")
    return roles | {role for role, wanted in named_columns(options).items() if any(matching(names, w) for w in wanted)}


def matching(names: Sequence[str], wanted: str) -> list[str]:
    return [wanted] if wanted in names else [name for name in names if name and folded(name[:200]) == folded(wanted)]


@lru_cache(maxsize=32)
def choose_columns(names: tuple[str, ...], options: ReadOptions, prose: tuple[str, ...] = ()) -> Columns:
    """`prose` names the columns that have no role by their names, and hold sentences."""
    chosen = {
        role: [name for each in wanted for name in matching(names, each)[:1]]
        for role, wanted in named_columns(options).items()
    }
    taken = {name for each in chosen.values() for name in each}
    for role in _NAMES:
        if role not in chosen:
            fitting = surest_first((name for name in names if name not in taken), role)
            chosen[role] = [name for name in fitting if _rank(name, role) == _rank(fitting[0], role)]
            if role == "body":
                chosen[role] = _body([name for name in names if name not in taken], chosen[role], prose)
            elif role != "kind":
                _check_one([name for name in chosen[role] if _known(name)], role)
    if not chosen["body"]:
        raise no_body_column(names, options)
    id_, title, date, kind = (next(iter(chosen[role]), None) for role in ("id", "title", "date", "kind"))
    parts = date_parts(names)
    others = surest_first(names, "date")[1:] if options.date_column is None and _is_of_the_trouble(date) else []
    spare = next(iter(others), None)
    is_settled = options.date_column is not None or (date is not None and _known(date))
    return Columns(
        tuple(chosen["body"]), id_, title, date, kind, parts if date in parts or not is_settled else (), spare
    )


def _body(names: list[str], surest: list[str], prose: tuple[str, ...]) -> list[str]:
    """本文 is the whole text. A column such as 内容 is joined by the parts."""
    if surest and _known(surest[0]) == ("body", 0):
        _check_one(surest, "body")
        return surest
    parts = [name for name in names if is_part(name)]
    whole = [name for name in surest if name not in parts]
    labelled = [name for name in names if _tells_a_role(name)]
    unknown = [name for name in prose if name not in labelled]
    if not whole and (not parts or len(unknown) == 1):
        whole = [name for name in unknown if name in names and not (parts and _bare(name) == "備考")]
    _check_one(whole, "body")
    parts += labelled
    if whole or any(re.search("現象|症状|事象|内容", name) for name in parts):
        parts = [name for name in parts if _bare(name) != "状況"]  # it then says 対応中 or 完了
    return sorted((name for name in names if name in whole or name in parts), key=stage)


def stage(name: str) -> int:
    """What happened, then why, then what was done."""
    role = role_named(folded(name))
    if role in (Role.ACTION, Role.PREVENTION, Role.POINT) or re.search("防止|修理|action|measure", folded(name)):
        return 2
    return int(role is Role.CAUSE or bool(re.search("調査結果|cause", folded(name))))


def _check_one(names: list[str], role: str) -> None:
    if len(names) > 1:
        several = ", once for each that you want" if role == "body" else ""
        raise InputError(f"{' or '.join(names)} could be the {role}. Choose with --{role}-column{several}.")


def as_label(name: str) -> str:
    """Without the spaces and line breaks that fit 現　象 to its cell."""
    return (" " if name.isascii() else "").join(name.split())


def no_body_column(names: Sequence[str], options: ReadOptions) -> InputError:
    wanted = " or ".join(options.body_columns) or "本文, 内容, body or the like"
    return InputError(f"no column is named {wanted}; there are {listed(names)}. Name the text's with --body-column.")


def listed(names: Sequence[str]) -> str:
    shown = [" ".join(name[:30].split()) for name in names if name]
    return ", ".join(shown[:20]) + (" and more" if len(shown) > 20 else "") or "none"


def document_from(fields: Mapping[str, str], columns: Columns, options: ReadOptions) -> Document:
    """`fields` holds a row's values by column. Those with no role become its metadata."""
    rest = {well_formed(name): well_formed(value) for name, value in fields.items() if value.strip()}
    if columns.spare_date and not date_if_any(rest.get(columns.date or "", ""), options.date_order, options.zone):
        columns = replace(columns, date=columns.spare_date)
    id_, title, date = (rest.get(name or "", "").strip() for name in (columns.id, columns.title, columns.date))
    parts = {name: rest[name] for name in columns.body if name in rest}
    if not parts:
        raise InputError(f"no text in column {' or '.join(columns.body)}. Name another with --body-column.")
    # The labels tell the summarizer, and the reader, a cause from a remedy.
    labelled = len(options.body_columns or columns.body) > 1
    body = "\n".join(f"{as_label(name)}：{text}" if labelled else text for name, text in parts.items())
    check_length(len(body))
    whole, spread = (
        date_if_any(text, options.date_order, options.zone) for text in (date, joined_date(rest, columns.date_parts))
    )
    is_lesser = options.date_column is None and not _known(columns.date or "")
    day = spread if spread and not isinstance(spread, PartialDate) else whole or spread
    date_says_all = not is_lesser and (not is_rough(date) if whole else is_blank(date))
    stated = next((kind for kind in KINDS if kind == folded(rest.get(columns.kind or "", ""))), None)
    used = {*columns.body, columns.id, columns.title, date_says_all and columns.date, stated and columns.kind}
    metadata = {name: value for name, value in rest.items() if name not in used}
    return Document(id_ or NO_ID, body, title, day, stated or options.kind, metadata)


def unread_date(document: Document, columns: Columns) -> str:
    text = joined_date(document.metadata, columns.date_parts) or document.metadata.get(columns.date or "", "").strip()
    return "" if document.date or is_blank(text) else text
