"""Whether a document is a correction of another, or a different report in its place.

In doubt it is a different one: a twin or a refusal can be mended, and an overwritten report cannot.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from indexer.contents import has_own_id
from indexer.particulars import NAME, are_of_different_reports, have_one_day, have_other_dates
from summarizer.document import Document
from summarizer.roles.labels import Role, role_named
from summarizer.text.cues import field_label, is_pending

_TELLING_LETTERS = 8  # A shorter text, such as 異常なし, is written again and again.
_UNMISTAKABLE_LETTERS = 30
_ROUTINE_LETTERS = 80  # Up to here, the same words may well be written of one machine after another.
_MAX_LOST = 0.15  # low, since a form's fixed lines and a mail's greetings can be most of a text
_MAX_LOST_UNDER_ONE_HEADING = 0.4
_PAIRS_IN_A_TYPO = 4
_MAX_PAIRS_LOST = 0.1
_MAX_CONTENT_LOST = 0.3  # of the letters other than hiragana: 弁を交換 is no typo for 軸を交換

_LABEL = re.compile(r"^[^\d:。\n]{1,20}:", re.MULTILINE)
_SENTENCE_END = re.compile(r"[。!?\n]")
_NO_LETTER = re.compile(r"[\W_]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_NUMBER = re.compile(r"\d+")
_ANSWERS = (Role.HARM, Role.CAUSE, Role.ACTION, Role.PREVENTION)


def is_correction(new: Document, old: Document, *, is_row: bool, routine: bool = False) -> bool:
    """A correction changes the date, the title or a little of the text. A sheet that is filled anew changes more.

    A `routine` text is one that other rows have too.
    """
    before, after = _sentences(old.body), _sentences(new.body)
    is_short = _size(before.elements()) <= _ROUTINE_LETTERS
    if are_of_different_reports(new, old, stock=routine or is_short):
        return False
    redated = have_other_dates(new, old)
    retitled = bool(new.title and old.title) and not _is_same_title(new.title, old.title)
    if not (redated or retitled) and new.body == old.body:
        return True
    if redated or retitled:
        if not is_row:  # A file's title is also a line of its text.
            before, after = before - _sentences(old.title), after - _sentences(new.title)
        telling = not routine and _size(before.elements()) >= _TELLING_LETTERS
        return telling and (before == after or (not redated and before <= after))
    if is_short and not _found(NAME, old.body) <= _found(NAME, new.body):
        return False
    if _is_tied(new, old):
        before -= _pending(old.body) - after
    one_heading = is_row and old.title and old.date
    allowance = _MAX_LOST_UNDER_ONE_HEADING if one_heading or after <= before else _MAX_LOST
    return bool(before) and _size(_lost(before, after)) <= allowance * _size(before.elements())


def is_sure_correction(new: Document, old: Document) -> bool:
    """For documents that have no date or title in common to tie them."""
    before, after = _sentences(old.body), _sentences(new.body)
    size = _size(before.elements())
    if before <= after:
        return size >= _TELLING_LETTERS
    return (
        size >= _UNMISTAKABLE_LETTERS
        and _found(_NUMBER, old.body) <= _found(_NUMBER, new.body)
        and not _lost(before, after)
    )


def is_completion(new: Document, old: Document) -> bool:
    """Whether a row of the same day keeps all that was said, and answers what was left open."""
    pending, after = _pending(old.body), _sentences(new.body)
    return have_one_day(new, old) and bool(pending - after) and _sentences(old.body) - pending <= after


def _is_tied(new: Document, old: Document) -> bool:
    """By more than a row's number, which next month's sheet has too."""
    return have_one_day(new, old) or (new.id == old.id and has_own_id(old) and not old.id.isdigit())


def _pending(body: str) -> Counter[str]:
    """The sentences, such as 原因：調査中, that only hold the place of an answer, so that nothing is lost with them."""
    found = Counter[str]()
    for line in body.splitlines():
        label = field_label(line)
        found.update(
            sentence
            for sentence in _sentences(line).elements()
            if is_pending(sentence) and role_named(label[0] if label else sentence) in _ANSWERS
        )
    return found


def _is_same_title(new: str, old: str) -> bool:
    return new == old or (_found(_NUMBER, new) == _found(_NUMBER, old) and not _lost(_sentences(old), _sentences(new)))


def _sentences(text: str) -> Counter[str]:
    """As bare letters, and without labels such as 原因：, which all reports of a form share."""
    parts = _SENTENCE_END.split(_LABEL.sub("", unicodedata.normalize("NFKC", text)))
    return Counter(letters for part in parts if (letters := _NO_LETTER.sub("", part)))


def _lost(before: Counter[str], after: Counter[str]) -> list[str]:
    """The sentences that are neither kept nor edited. The new ones are pooled, so that they may be split or joined."""
    gained = "".join(after - before)
    pairs, content = Counter(pairwise(gained)), Counter(gained)

    def is_edited(sentence: str) -> bool:
        own_pairs, own_content = Counter(pairwise(sentence)), Counter(_HIRAGANA.sub("", sentence))
        # One typo can take half of a short sentence's pairs. A long one that loses half only shares a template.
        allowed = min(own_pairs.total() / 2, _PAIRS_IN_A_TYPO + own_pairs.total() * _MAX_PAIRS_LOST)
        return (own_pairs - pairs).total() <= allowed and (
            own_content - content
        ).total() <= _MAX_CONTENT_LOST * own_content.total()

    return [sentence for sentence in (before - after).elements() if not is_edited(sentence)]


def _size(sentences: Iterable[str]) -> int:
    return sum(map(len, sentences))


def _found(pattern: re.Pattern[str], text: str) -> set[str]:
    return set(pattern.findall(unicodedata.normalize("NFKC", text)))
