"""What layout and wording say about each sentence: how fit it is to be the summary, and what it cannot go without."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from summarizer.report.point import MAX_LABEL_CHARS, label_factor, lead_factor, point_factor
from summarizer.report.pruning import content_start
from summarizer.text import cues
from summarizer.text.sentences import Sentence

# The factor of a line that only files the document: 機械：MC-3, 【原因】, an addressee.
FILING = 0.05

_SHORT_LABEL_CHARS = 4
_WORD = re.compile(r"[^\W_]")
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
_COURTESY = re.compile("ありがとう|お疲れ|お世話に|お過ごし|お詫び申し|申し訳|ご好評|ご愛顧|(?:です|ます|した)ね。")
_ADDITION = re.compile("[^はが、。]{0,12}[^ぁ-ん]も[^のっ]")  # 径も太くなった follows some other news
_CREDIT = re.compile("執筆|文責|撮影|写真|画像|ファイル|出典|提供")
_ROUTINE = re.compile("(?:予定|通常|いつも)(?:どお|通)り|前回の議事録|特に.{0,8}(?:な[いしか]|ありません)|^冒頭")
_ADDRESSEE = re.compile("[^ぁ-ん:：]{0,30}(?:株式会社|有限会社|議事録|報告書)[^ぁ-ん:：]{0,30}")
_NOTHING_TOLD = re.compile(
    "[^ぁ-ん]{1,12}(?:様|さま|さん|殿|各位)。?|ご(?:確認|了承|検討|承知おき)(?:ください|願います)。?"
)
_QUOTATION = re.compile("「[^「」]*」(?:とも?)?")
_SUBJECT = re.compile("[はがも]")
_UNFINISHED = re.compile("(?:[、，,:：]|[^ぁ-ん][をがはにへとで])$")
_POINTS_AHEAD = re.compile("(?:以下|下記|次|下表|別紙)の(?:とおり|通り|よう|表|[0-9０-９])|こちら")
_DATA_ROW = re.compile("[:：→][^。]*[0-9][^。]*$")
_LINK_TEXT = re.compile("(?:サイト|ページ|ブログ|商品情報|製品情報|特集|一覧|はこちら|を見る|[｜|].*[｜|].*)\\W*$")


class Standing(NamedTuple):
    """`factor` scales the weight of the sentence's terms; 0 rules it out. `requires` lists other sentences.

    A `fragment` is a line that is neither a sentence nor labelled as a trouble or a remedy: a caption, a row of data.
    """

    factor: float
    requires: tuple[int, ...] = ()
    fragment: bool = False


def standings(sentences: Sequence[Sentence]) -> list[Standing]:
    found = []
    by_section, opens_section = 1.0, False
    governor: int | None = None
    for number, (sentence, stock) in enumerate(zip(sentences, cues.boilerplate(sentences), strict=True)):
        text = sentence.text[content_start(sentence) :]
        introduces = sentence.heading or (not sentence.list_item and _next_is_item(sentences, number))
        is_label = not _CLOSED.search(text) and len(text) <= _SHORT_LABEL_CHARS and label_factor(text) != 1
        if sentence.heading or is_label:
            by_section, opens_section = label_factor(text), True
        if introduces:
            governor = number if _GOVERNING.search(text) else None
        elif not sentence.list_item and number and sentences[number - 1].list_item:
            governor = None
        if stock or not _WORD.search(text):
            found.append(Standing(0))
            continue
        following = sentences[number + 1].text if number + 1 < len(sentences) else ""
        requires = []
        if governor is not None and governor != number and (sentence.list_item or not text.endswith("。")):
            requires.append(governor)
        if _PROVISO.match(following) or _RETRACTION.match(following):
            requires.append(number + 1)
        factor = FILING if is_label else _form_factor(sentence, text)
        if factor > FILING:
            # A section gives its answer first, and then the particulars.
            factor *= point_factor(text, by_section if opens_section else min(by_section, by_section**0.5))
            opens_section = sentence.heading
        labelled = (field := cues.field_label(text)) is not None and label_factor(field[0]) > 1
        found.append(Standing(factor, tuple(requires), fragment=not (labelled or _CLOSED.search(text))))
    return _with_lead(sentences, found)


def _with_lead(sentences: Sequence[Sentence], found: list[Standing]) -> list[Standing]:
    prose = [number for number, each in enumerate(found) if each.factor > FILING and not sentences[number].heading]
    if prose and (first := found[prose[0]]).factor >= 0.85:
        by_lead = lead_factor(sentences[prose[0]].text, [found[number].factor for number in prose[1:]])
        found[prose[0]] = first._replace(factor=first.factor * by_lead)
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
        return FILING if len(text) <= MAX_LABEL_CHARS else 0.9
    if _ADDRESSEE.fullmatch(text) or _NOTHING_TOLD.fullmatch(text) or (text[-1] != "。" and _LINK_TEXT.search(text)):
        return FILING
    if _COURTESY.search(text) or _is_torn(text):
        return 0.3
    if _POINTS_AHEAD.search(text) or _SUPERSEDED.search(text, 0, 12) or _ROUTINE.search(text):
        return 0.5
    if _QUESTION.search(text) or _ADDITION.match(text) or (text[0] in "「『" and text[-1] in "」』"):
        return 0.7
    field = cues.field_label(sentence.text)
    if sentence.list_item and _DATA_ROW.search(text) and not (field and label_factor(field[0]) > 1):
        return 0.5
    if field:
        return FILING if _CREDIT.search(field[0]) else 1.0
    if not _CLOSED.search(text):
        return 0.7 if sentence.list_item else 0.9
    # Without a subject or an object of its own, a sentence borrows them from the one before.
    return 1.0 if _SUBJECT.search(_QUOTATION.sub("", text)) else 0.85 if "を" in text else 0.6


def _is_torn(text: str) -> bool:
    """Half of a quotation or of a bracketed remark."""
    return any(text.count(opening) != text.count(closing) for opening, closing in ("「」", "『』", "[]", "［］"))
