"""Of whom a later sentence tells. After 同僚が発見した, a bare 死亡した would be read of the colleague."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from summarizer.pruning.trees import Tree
from summarizer.roles.texts import Text
from summarizer.text.clauses import COMMAS
from summarizer.text.words import Role, Word, wording_of


class _Person(NamedTuple):
    """A subject or a topic, from word `first` of its sentence. If it is bare, nothing before it describes it."""

    sentence: int
    first: int
    name: str
    is_topic: bool
    is_bare: bool


def naming(text: Text, number: int, tree: Tree, shown: int) -> Tree:
    """The tree of sentence `number`, never without its topic if sentence `shown` was about someone else."""
    person = new_topic(text, number, shown)
    if person is None or person.sentence != number:
        return tree
    least = [word for word, owner in zip(tree.source.tagged.words, tree.owners, strict=True) if not owner]
    if any(word.surface == "は" for word in least) or _tells_of_a_thing(least):
        return tree  # it has a topic already, or wants none
    return tree.with_phrase(person.first) if person.is_bare else tree.requiring([person.first])


def _tells_of_a_thing(words: Sequence[Word]) -> bool:
    """As 屋根が破損した does. Not 頭部が挟まれた, nor 気分が悪くなり死亡した, which are still somebody's."""
    subjects = [word for word, then in pairwise(words) if then.surface == "が" and word.role == Role.NOUN]
    return bool(subjects) and subjects[-1].shape != "body" and all(word.shape != "harm" for word in words)


def new_topic(text: Text, number: int, shown: int) -> _Person | None:
    """The person that the text has turned to after sentence `shown`, and is still with in sentence `number`."""
    last = next((own[-1] for at in range(number, shown, -1) if (own := _persons(text, at))), None)
    if not last or not last.is_topic:
        return None
    if not (before := _persons(text, shown)):  # after 車体は川に転落した, it would be the truck that died
        words = text.sentences[shown].words
        return last if any(word.role == Role.NOUN and then.surface == "は" for word, then in pairwise(words)) else None
    return last if last.name not in before[-1].name and before[-1].name not in last.name else None


def has_a_person(text: Text, number: int) -> bool:
    """Anywhere in the sentence, since 作業員Bが and 乗客を may as well be the one whom the next is about."""
    return any(word.shape == "person" for word in text.sentences[number].words)


def names_its_topic(text: Text, number: int) -> bool:
    return any(each.is_topic for each in _persons(text, number))


def _persons(text: Text, number: int) -> list[_Person]:
    words, found = text.sentences[number].words, []
    for at in [at for at, word in enumerate(words) if word.surface in ("は", "も", "が") and at]:
        if words[at - 1].shape == "person":
            first = at - 1
            while first and words[first - 1].role in "nNspl":
                first -= 1
            name = wording_of(words[first:at])
            is_bare = not first or words[first - 1].surface in COMMAS
            found.append(_Person(number, first, name, words[at].surface != "が", is_bare))
    return found
