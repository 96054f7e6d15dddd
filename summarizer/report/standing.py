"""What layout and wording say about each sentence: how fit it is to be the summary, and what it cannot go without."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from summarizer.report.pruning import content_start
from summarizer.text import cues
from summarizer.text.sentences import Sentence

# The factor of a line that only files the document: 機械：MC-3, 【原因】, an addressee.
FILING = 0.05

_WORD = re.compile(r"[^\W_]")
# What an engineer looks for first, by the label of a line or the heading over it.
_LABEL_FACTORS = (
    (re.compile("原因|要因|真因|結論|まとめ|決定|要旨|要点|現象|症状|不具合|事象|問題|概要|内容|事故|被害"), 1.8),
    (re.compile("対策|処置|対応|措置|結果|所見|考察|回答"), 1.3),
    (re.compile("備考|参考|補足|条件|対象|次回|連絡先|出席|添付|測定値"), 0.6),
)
_MAX_LABEL_CHARS = 12
# Under such a heading a line is no plain fact, and 素手で触る alone would read as its opposite.
_GOVERNING = re.compile(
    "禁止|厳禁|いけな|ならな|ないで|しないこと|不可|NG|ＮＧ|悪い|誤った|誤り|対象外|除外|未[^明来満]|予定|[^提]案\\W*$|候補|仮説|想定|懸念|リスク|場合|見送|却下"
)
_PROVISO = re.compile("(?:ただし|但し|ただ[、，]|もっとも[、，]|※)")
_RETRACTION = re.compile(
    "(?:しかし|だが|ところが|でも)?[、，]?(?:実際[はに]|正しくは|訂正|これは誤|それは誤)|ところが|.{0,20}(?:誤報|誤りで|誤りだ|間違いで|撤回)"
)
_SUPERSEDED = re.compile("当初|最初は|はじめは|以前は")
_QUESTION = re.compile(r"(?:[?？]|(?:[すうのる]|ない|ません)か[。．]?)[」』!！]*$")
_CLOSED = re.compile(r"[。．.！!？?][」』）)]*$|(?:[るたすいだん]|なし)$")
_VERDICT = re.compile(
    "原因(?:は|で[すしあ]|だ|と)|ことに(?:し|いたし)|こととし|(?:こと[をに]|[でに])(?:決定し|決め|合意し)|結論(?:は|として)"
)
_COURTESY = re.compile("ありがとう|お疲れ|お世話に|お過ごし|お詫び申し|申し訳")
_ADDITION = re.compile("[^はが、。]{0,12}[^ぁ-ん]も[^のっ]")  # 径も太くなった follows some other news
_CREDIT = re.compile("執筆|文責|撮影|写真|画像|ファイル|出典|提供")
_ROUTINE = re.compile("(?:予定|通常|いつも)(?:どお|通)り|前回の議事録|特に.{0,8}(?:な[いしか]|ありません)|^冒頭")
_ADDRESSEE = re.compile("[^ぁ-ん:：]{0,30}(?:株式会社|有限会社|議事録|報告書)[^ぁ-ん:：]{0,30}")
_QUOTATION = re.compile("「[^「」]*」(?:とも?)?")
_SUBJECT = re.compile("[はがも]")
_UNFINISHED = re.compile("(?:[、，,:：]|[^ぁ-ん][をがはにへとで])$")
_POINTS_AHEAD = re.compile("(?:以下|下記|次|下表|別紙)の(?:とおり|通り|よう|表|[0-9０-９])|こちら")
_TROUBLE = re.compile(
    "破損|折損|損傷|亀裂|漏れ|漏水|異音|異常|不良|停止し|止まっ|止まり|転倒|負傷|骨折|衝突|エラー|障害|できな[いく]|できませ|遅延|延期|中止|変更|至急"
)


class Standing(NamedTuple):
    """`factor` scales the weight of the sentence's terms; 0 rules it out. `requires` lists other sentences."""

    factor: float
    requires: tuple[int, ...] = ()


def standings(sentences: Sequence[Sentence]) -> list[Standing]:
    found = []
    heading: int | None = None
    governor: int | None = None
    for number, (sentence, stock) in enumerate(zip(sentences, cues.boilerplate(sentences), strict=True)):
        text = sentence.text[content_start(sentence) :]
        introduces = sentence.heading or (not sentence.list_item and _next_is_item(sentences, number))
        if sentence.heading:
            heading = number
        if introduces:
            governor = number if _GOVERNING.search(text) else None
        elif not sentence.list_item and number and sentences[number - 1].list_item:
            governor = None
        if stock or not _WORD.search(text):
            found.append(Standing(0))
            continue
        section = sentences[heading].text if heading is not None and heading != number else ""
        following = sentences[number + 1].text if number + 1 < len(sentences) else ""
        requires = []
        if governor is not None and governor != number and (sentence.list_item or not text.endswith("。")):
            requires.append(governor)
        if _PROVISO.match(following) or _RETRACTION.match(following):
            requires.append(number + 1)
        form = _form_factor(sentence, text)
        found.append(Standing(form * _point_factor(text, section) if form > FILING else FILING, tuple(requires)))
    return found


def candidate_numbers(standing: Sequence[Standing]) -> list[int]:
    """The sentences that could be the summary: lines that only file the document count where there is nothing else."""
    usable = [number for number, each in enumerate(standing) if each.factor]
    return [number for number in usable if standing[number].factor > FILING] or usable


def _next_is_item(sentences: Sequence[Sentence], number: int) -> bool:
    return number + 1 < len(sentences) and sentences[number + 1].list_item


def _form_factor(sentence: Sentence, text: str) -> float:
    if cues.is_record_field(sentence.text) or _UNFINISHED.search(text):
        return FILING
    if sentence.heading:
        return FILING if len(text) <= _MAX_LABEL_CHARS else 0.9
    if _ADDRESSEE.fullmatch(text):
        return FILING
    if _COURTESY.search(text) or _is_torn(text):
        return 0.3
    if _POINTS_AHEAD.search(text) or _SUPERSEDED.search(text, 0, 12) or _ROUTINE.search(text):
        return 0.5
    if _QUESTION.search(text) or _ADDITION.match(text) or (text[0] in "「『" and text[-1] in "」』"):
        return 0.7
    if field := cues.field_label(sentence.text):
        return FILING if _CREDIT.search(field[0]) else 1.0
    if not _CLOSED.search(text):
        return 0.7 if sentence.list_item else 0.9
    # Without a subject or an object of its own, a sentence borrows them from the one before.
    return 1.0 if _SUBJECT.search(_QUOTATION.sub("", text)) else 0.85 if "を" in text else 0.6


def _is_torn(text: str) -> bool:
    """Half of a quotation or of a bracketed remark."""
    return any(text.count(opening) != text.count(closing) for opening, closing in ("「」", "『』", "[]", "［］"))


def _point_factor(text: str, section: str) -> float:
    field = cues.field_label(text)
    label = field[0] if field else section if len(section) <= _MAX_LABEL_CHARS else ""
    by_label = next((factor for words, factor in _LABEL_FACTORS if words.search(label)), 1.0)
    if field and by_label != 1:
        return by_label
    if _VERDICT.search(text):
        return by_label * 2.0
    return by_label * (1.25 if cues.states_the_point(text) or _TROUBLE.search(text) else 1.0)
