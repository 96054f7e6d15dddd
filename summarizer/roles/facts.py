"""Whether what a clause tells took place, so that it may be counted: not in a drill, a plan or a withdrawn report."""

import re

from summarizer.roles.features import Clause
from summarizer.roles.texts import Text

# Not 訓練を実施した, during which people do get hurt.
_DRILL = re.compile(r"[【\[［（(<＜]訓練[】\]］）)>＞]|これは[^、。]{0,8}(?:訓練|演習)")
_WITHDRAWN = re.compile("誤報(?:で|だ|と判明|と[わ分]か|。|$)(?!は|ない)")
_SUPPOSED = frozenset(["若し", "仮令"])


def drill_in(text: Text) -> int | None:
    """The sentence which says that the whole report is of one."""
    sentences = enumerate(text.sentences if _DRILL.search(text.body) else ())
    return next((number for number, each in sentences if _DRILL.match(each.sentence.text)), None)


def took_place(text: Text, clause: Clause) -> bool:
    """An alarm that proved false did go off."""
    words = text.sentences[clause.sentence].words[: clause.stop]
    if text.sections[clause.sentence].is_unreal or any(word.fields[5] in _SUPPOSED for word in words):
        return False
    is_withdrawn = "誤報" in text.body and _WITHDRAWN.search(text.body, text.span(clause)[1])
    return not is_withdrawn or any(word.shape == "alarm" for word in words)
