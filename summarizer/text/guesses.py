"""A writer's remark that what the report tells is only presumed: 目撃者がいないため、発生状況は推定である。"""

import re

from summarizer.text.sentences import IS_A_GUESS, Sentence, body_offsets

GUESS = re.compile("推[定測察]")
_IS_A_GUESS = f"{IS_A_GUESS}[。．]?"
CLOSES_AN_ASIDE = re.compile(f"(?<!と){_IS_A_GUESS}[)）]")
_OPENING = re.compile(
    f"[（(][^（()）は]{{0,30}}(?<!と){_IS_A_GUESS}[)）]|[（(][^（()）]{{0,30}}は[、，]?{_IS_A_GUESS}[)）]"
)
_ABOUT = "[^。はが]{0,12}(?:は|も)[、，]?(?:[^。はが]{0,16}(?:からの|による|に基づく))?"
_OF_THE_ACCOUNT = re.compile(
    f"(?:(?:状況|経緯|経過|概要|内容|以上|以下|上記){_ABOUT}|^[（(][^は]{{0,30}}(?:からの|による|[以上下]、)|^[（(]){_IS_A_GUESS}[)）]?。?$"
)
_OF_THE_CAUSE = re.compile(f"原因{_ABOUT}{_IS_A_GUESS}[)）]?。?$")
_WAS_SUSPECTED = re.compile("(?:思われ|思っ|思い|疑われ|疑っ|疑い|考えられ|考え|[見み]られ)(?:てい)?(?:まし)?た。$")
_IS_CLEARED = re.compile("正常|異常|問題|原因|なかった|ませんでした")
_NOUN = re.compile("[一-鿿]{2,}|[ァ-ー]{2,}")
_MOST_CHARS, _ENDING_CHARS = 60, 12


def with_its_remark_apart(body: str, sentence: Sentence) -> list[Sentence]:
    """（発見時の状況からの推測） at the head of a sentence is no part of its first phrase."""
    text = sentence.text
    if text[0] not in "（(" or not (remark := _OPENING.match(text)):
        return [sentence]
    rest = text[remark.end() :].lstrip()
    if not rest[:1].isalnum() or "ぁ" <= rest[0] <= "ん":
        return [sentence]
    offsets = body_offsets(body, sentence)
    return [
        Sentence(sentence.start, offsets[remark.end() - 1] + 1, remark[0]),
        Sentence(offsets[len(text) - len(rest)], sentence.end, rest),
    ]


def rules_out(wording: str, before: str) -> bool:
    """As しかし軸受は正常だった does after 軸受が原因と思われた。 Not しかし外傷はなかった."""
    if not (wording.startswith(("しかし", "だが", "ところが")) and _WAS_SUSPECTED.search(before[-_ENDING_CHARS:])):
        return False
    is_about_it = any(noun in wording for noun in _NOUN.findall(before[-_MOST_CHARS:]))
    return "実際" in wording or (is_about_it and bool(_IS_CLEARED.search(wording)))


def doubts_the_account(wording: str) -> bool:
    return len(wording) <= _MOST_CHARS and bool(_OF_THE_ACCOUNT.search(wording))


def doubts_the_cause(wording: str) -> bool:
    return len(wording) <= _MOST_CHARS and bool(_OF_THE_CAUSE.search(wording))
