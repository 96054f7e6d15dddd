"""Where the point of a text is: a trouble, its cause or a decision, wherever it stands; or else a news lead."""

import re
from collections.abc import Sequence

from summarizer.text import cues

MAX_LABEL_CHARS = 12

_VERDICT_FACTOR = 2.0
_TROUBLE_FACTOR = 1.6
_REMARK_FACTOR = 1.2
_ROUTINE_FACTOR = 0.6
_LEAD_FACTOR = 5.0
_EXCERPT_FACTOR = 0.93

# What an engineer looks for first, by the label of a line or the heading over it.
_LABEL_FACTORS = (
    (re.compile("原因|要因|真因|結論|まとめ|決定|要旨|要点|現象|症状|不具合|事象|問題|概要|内容|事故|被害"), 1.8),
    (re.compile("状況|現状|発生$|所見|考察|回答|効果"), 1.4),
    (re.compile("対策|処置|対応|措置|結果"), 1.1),
    (re.compile("備考|参考|補足|条件|対象|次回|連絡先|出席|添付|測定|経過|今後|注意"), 0.6),
)
_VERDICT = re.compile(
    "原因(?:は|で[すしあ]|だ|と)|のは.+(?:ため|せい|によるもの)(?:で|だ)|こと(?:に(?:し|いたし)|とし)"
    "|(?:こと[をに]|[でに])(?:決定し|決め|合意)|結論(?:は|として)|(?:議論|協議|検討|審議)の(?:末|結果)|^最終的に|^つきましては"
    "|(?:承認|可決|否決|却下)(?:され|し)|(?:ことが判明し|(?:結果|ところ)[、，].*(?:[分わ]かっ|[分わ]かり|判明し))(?:まし)?た"
)
_TROUBLE = re.compile(
    # Damage and leaks, faults of machines and systems, harm to people, and plans that slip.
    "[破折焼汚欠]損|損傷|亀裂|ひび|割れ[てた、]|折れ[てた、]|[はハ剥][く離]離?し|腐[食敗]|[さ錆]びて|摩耗[がしで]|変形|断線|詰ま[りっ]|ふさが|緩[みん]"
    "|漏[れ水洩電]|あふれ|混入|発[煙火熱]|出火|火災|異[音臭常物]|不良|不具合|故障|誤[作動配送っ]|停[止電]し|止ま[っり]|中断|[低落]下し"
    "|エラー|アラーム|障害|(?:接続|起動|使用|ログイン|通信|印刷)でき(?:な|ませ|ず)|(?:動|冷|開|つなが|繋が)[かえら]?(?:な[いか]|ません)"
    "|転[倒落]|墜落|[負損]傷|骨折|やけど|火傷|けがを|感電|挟ま|巻き込ま|引っ[掛か]か|[衝追]突|接触し"
    "|遅[延れ]|延期|中止|見送[りっる]|変更(?:と|に|し|いた)|値上げ|苦情|クレーム|至急|までに.*(?:ください|お願い)"
)
_DENIED = re.compile("[^、。]{0,8}?(?:[はもが]|に[はも])(?:特に)?(?:な[いかくし]|ありません|見られ[なま])|なし")
_HYPOTHETICAL = re.compile("場合|ときは|[えけせてねめれ]ば[、，]?[^っか]|たら[、，]")
_ALL_CLEAR = re.compile("良好|範囲内|定刻|順調|(?:問題|影響|変状|誤り)[はも]?(?:な[いかし]|ありません)")
# That something was looked at or talked about says nothing of what was found.
_ACTIVITY = re.compile(
    "(?:(?:点検|確認|調査|訪問|拝見|見学|巡回|目視|報告|説明|解析|出発|試行)(?:を(?:行[っい]|実施し|始め)|があ[っり]|いたし|し)"
    "|話し合[っい]|意見を交わし|調べ|比べ|試し|聞き取[っり]|(?:会|会議)を開[いき])(?:まし)?た。$"
)
_HELD = re.compile("(?:行わ|開か|開催さ|挙行さ|開票さ)れ(?:まし)?た。$")
_DATED = re.compile("[0-9０-９]日(?![間目])")
_ACTOR_AND_DAY = re.compile("[はが][、，]?(?:[0-9０-９]+[年月])*[0-9０-９]+日")
_TOLD_AS_NEWS = re.compile("(?:(?<!まし)(?<!でし)(?<!てい)た|[いあ]る|[^ぁ-ん])。$")
_MADE_KNOWN = re.compile("(?:発表し|明らかにし|報じ|[分わ]かっ|判明し|明らかになっ)た。$")


def label_factor(label: str) -> float:
    if len(label) > MAX_LABEL_CHARS:
        return 1.0
    return next((factor for words, factor in _LABEL_FACTORS if words.search(label)), 1.0)


def point_factor(text: str, section_factor: float) -> float:
    """How much more the sentence counts for what it says, under its own label or else in its section."""
    if field := cues.field_label(text):
        by_label = label_factor(field[0])
        return by_label * _TROUBLE_FACTOR if by_label > _TROUBLE_FACTOR else by_label
    if _VERDICT.search(text):
        return section_factor * _VERDICT_FACTOR
    if tells_of_trouble(text):
        return section_factor * _TROUBLE_FACTOR
    if _ACTIVITY.search(text[-14:]) or _ALL_CLEAR.search(text):
        return section_factor * _ROUTINE_FACTOR
    return section_factor * (_REMARK_FACTOR if cues.states_the_point(text) else 1.0)


def tells_of_trouble(text: str) -> bool:
    """Not one that is denied (損傷はない) or only supposed."""
    told = any(not _DENIED.match(text, found.end()) for found in _TROUBLE.finditer(text))
    return told and not _HYPOTHETICAL.search(text)


def excerpt_factor(excerpt: str) -> float:
    """What is left of the sentence's standing in a part of it: less, if that only says that something was held."""
    return _EXCERPT_FACTOR / (_TROUBLE_FACTOR if _HELD.search(excerpt) else 1)


def lead_factor(opening: str, later_factors: Sequence[float]) -> float:
    """An opening that names its source is the news. So is one that dates an event, unless the point comes later."""
    if not _TOLD_AS_NEWS.search(opening) or cues.leans_on_previous(opening):
        return 1.0
    if cues.source_length(opening) or _MADE_KNOWN.search(opening):
        return _LEAD_FACTOR
    enough = _VERDICT_FACTOR if tells_of_trouble(opening) or _ACTOR_AND_DAY.search(opening) else _TROUBLE_FACTOR
    point_comes_later = max(later_factors, default=0) >= enough
    return _LEAD_FACTOR if _DATED.search(opening) and not point_comes_later else 1.0
