"""Whether what a clause tells took place, so that it may be counted: not in a drill, a plan or a withdrawn report."""

import re
from itertools import pairwise

from summarizer.roles.features import Clause
from summarizer.roles.texts import Text

# Not 訓練を実施した, during which people do get hurt.
_DRILL = re.compile(r"[【\[［（(<＜]訓練[】\]］）)>＞]|これは[^、。]{0,8}(?:訓練|演習)(?:です|である|だ|。|$)")
_WITHDRAWN = re.compile("誤報(?:でした|だった|であった|と判明|。|$)")
_SUPPOSED = re.compile("(?<![^、,「( ])もしも?(?![もやかく])[^。]{0,60}(?:ば|たら|なら)")


def drill_in(text: Text) -> int | None:
    """The sentence which says that the whole report is of one."""
    sentences = enumerate(text.sentences if _DRILL.search(text.body) else ())
    return next((number for number, each in sentences if _DRILL.match(each.sentence.text)), None)


def took_place(text: Text, clause: Clause) -> bool:
    own = text.sentences[clause.sentence]
    is_supposed = _SUPPOSED.search(own.normalized.text, 0, own.ends[clause.stop - 1])
    is_looked_for = any(word.surface == "有無" for word in text.words(clause))
    return not (is_supposed or is_looked_for or text.sections[clause.sentence].is_unreal or _is_withdrawn(text, clause))


def _is_withdrawn(text: Text, clause: Clause) -> bool:
    """By the next sentence, unless that is about something else. An alarm that proved false did go off."""
    later = text.sentences[clause.sentence + 1 : clause.sentence + 2]
    if not later or not _WITHDRAWN.search(later[0].normalized.text):
        return False
    words = text.sentences[clause.sentence].words
    topics = {word.term for word, then in pairwise(later[0].words) if then.surface in "はもが" and word.content}
    is_about_it = not topics or any(word.term in topics for word in words)
    return is_about_it and all(word.shape != "alarm" for word in words)
