"""Of whom a later sentence tells. After 同僚が発見した, a bare 死亡した would be read of the colleague."""

from bisect import bisect_right
from typing import NamedTuple

from summarizer.pruning.trees import Tree
from summarizer.report.material import Material
from summarizer.roles.labels import Role
from summarizer.roles.reading import Text
from summarizer.text.clauses import COMMAS


class _Person(NamedTuple):
    """A subject or a topic: the words `first` to `stop`, with the particle. If bare, nothing before describes it."""

    first: int
    stop: int
    name: str
    is_topic: bool
    is_bare: bool


def naming(material: Material, number: int, tree: Tree, shown: int) -> Tree:
    """The tree of sentence `number`, with the person that the text has turned to since sentence `shown`."""
    text = material.text
    if number <= shown or not (before := _persons(text, shown)):
        return tree
    for at in range(number, shown, -1):
        if not (persons := _persons(text, at)):
            continue
        if not (topic := persons[-1]).is_topic or topic.name in before[-1].name or before[-1].name in topic.name:
            break
        if at == number:
            return tree.with_phrase(topic.first) if topic.is_bare else tree.requiring([topic.first])
        if not material.told(number, Role.HARM):
            break
        if (place := (own := text.sentences[number]).normalized.text.find(topic.name)) >= 0:  # 介護士の容体が
            return tree.requiring([bisect_right(own.ends, place)])
        opening = material.prunable(at).whole().source.quote([(topic.first, topic.stop)], 0)
        return tree.after(opening) if topic.is_bare else tree
    return tree


def _persons(text: Text, number: int) -> list[_Person]:
    words, found = text.sentences[number].words, []
    for at in [at for at, word in enumerate(words) if at and word.surface in ("は", "が")]:
        if words[at - 1].shape == "person":
            first = at - 1
            while first and words[first - 1].role in "nNspl":
                first -= 1
            name = "".join([word.surface for word in words[first:at]])
            is_bare = (not first or words[first - 1].surface in COMMAS) and words[first].role != "p"  # 同労働者
            found.append(_Person(first, at + 1, name, words[at].surface == "は", is_bare))
    return found
