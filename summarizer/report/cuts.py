"""The trees in which a sentence may be shown: where it ends, and which of its clauses it is never without."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from summarizer.pruning.grammar import POSSIBILITY
from summarizer.pruning.trees import Tree
from summarizer.report.material import Material
from summarizer.roles.features import ending_of
from summarizer.roles.labels import Role
from summarizer.text.words import Word, wording_of

_WITHOUT_A_STEP = 0.7
_BEFORE_THE_END = 0.9
_SURE = 0.5
_TROUBLES = frozenset(["accident", "defect"])
_ENDING_CHARS = 14
_FRAME = re.compile("(?:として|[たる][^ぁ-ん]{1,8}で)[、,]$")
_MOST_ENDS = 8
_UNPRUNED_CHARS = 24
# Within less, a sentence that has given up its subject would say too little to be understood.
_LEAST_FOR_A_TERSE_TREE = 50
TERSELY = (True,)


def leading_trees(material: Material, number: int, max_chars: int) -> list[tuple[Tree, float]]:
    """The sentence up to each of its good ends, with the share of its worth that it keeps there."""
    clauses = material.clauses.get(number)
    if not clauses:
        return [(material.prunable(number).whole(), 1)]
    readings = readings_within(max_chars)
    if number in material.troubled:  # tersely if it may be, so that the harm and the cause can bid for the room
        readings = readings[-1:]

    def up_to(ends: Iterable[int], required: Sequence[int], share: float) -> list[tuple[Tree, float]]:
        trees = [material.tree(end, required, max_chars, readings) for end in ends]
        return [(tree.with_antecedents(max_chars), share) for tree in trees if tree and tree.closes]

    if number not in material.troubled:
        return up_to(clauses[-1:], [], 1) + up_to(clauses[-_MOST_ENDS:-1], [], _BEFORE_THE_END)
    steps, best = material.steps(number), material.told(number, Role.EVENT, Role.HARM)[0]
    if whole := up_to(sorted({steps[-1], clauses[-1]}), [best, steps[-1]], 1):
        is_outdone = material.worse_harm is not None and material.worse_harm > clauses[-1]
        before_harm = [each for each, following in pairwise(steps) if is_outdone and material.may_harm(following)]
        return whole + up_to(before_harm[:1], [best, *before_harm[:1]], 1)
    # A trouble is cut before its worst consequence only where even a terse line of the usual length cannot hold both.
    worst = max([best, *material.harms(number)])
    later = [each for each in clauses if each >= steps[-1]][:_MOST_ENDS] if material.is_likely(steps[-1]) else []
    early = up_to([each for each in steps[:-1] if each >= worst], [best, worst], _WITHOUT_A_STEP)
    if not early and max_chars >= _LEAST_FOR_A_TERSE_TREE:
        # One that ends at a lesser harm, or at its treatment, would pass for the outcome.
        before_harm = list(takewhile(lambda each: each == best or not material.may_harm(each), steps[:-1]))
        early = up_to([each for each in before_harm if each >= best], [best], _WITHOUT_A_STEP)
    if halves := early + up_to(later, steps[-1:], _WITHOUT_A_STEP):
        return halves
    # A long last clause may do without its earlier verbs, if its own is the trouble: はみ出して…衝突した.
    ends_in_it = best == clauses[-1] and ending_of(material.words(best))[0].shape in _TROUBLES
    if ends_in_it and (last_verb := up_to([best], [], _WITHOUT_A_STEP)):
        return last_verb
    # Of …したとして、逮捕した, which may not end at the trouble, what was done about it is the news.
    if frames := [each for each in clauses[:-1] if each >= best and _ends_a_frame(material.words(each))]:
        ends = [material.text.clauses[each].stop - 1 for each in clauses if best <= each <= frames[-1]]
        bare = [tree.barring(ends) for tree, _ in up_to(clauses[-1:], [], 1)]
        if main := [(tree, _WITHOUT_A_STEP) for tree in bare if tree]:
            return main
    # A reply may only mention its trouble: …が抜けたとのご連絡をいただき、….
    framed = material.prunable(number).framed_trees(material.text.clauses[best][1:])
    if mentioned := [(tree, _WITHOUT_A_STEP) for tree in framed if tree.forest.costs[0] <= max_chars]:
        return mentioned
    # Of a mere risk, the ground may be told alone.
    is_a_risk = POSSIBILITY.search(material.text.sentences[number].normalized.text[-_ENDING_CHARS:])
    return up_to(clauses[-_MOST_ENDS:], [], _WITHOUT_A_STEP) if is_a_risk else []


def _ends_a_frame(words: Sequence[Word]) -> bool:
    return bool(_FRAME.search(wording_of(words[-_ENDING_CHARS:])))


def further_tree(material: Material, number: int, room: int, readings: Sequence[bool]) -> Tree:
    """Of a sentence that joins another."""
    told = material.told(number, Role.EVENT, Role.HARM, Role.CAUSE)
    if number not in material.troubled and (not told or _is_short(material, number)):
        return plain_tree(material, number)
    last = material.last_of_the_trouble(number) if number in material.troubled else max(told)
    required = [*material.harms(number), told[0], last]
    if material.is_an_outcome(number):  # the room is the event's
        readings = readings[-1:]
    choices = [required]
    if (worst := material.worse_harm) in required and material.chances[worst][Role.HARM] > _SURE:
        choices.append([each for each in required if each >= worst or _is_another_harm(material, each, worst)])
    ends = [end for end in material.clauses[number] if end >= last]
    trees = (material.tree(end, each, room, readings) for each in choices for end in ends)
    tree = next((each for each in trees if each and each.closes), None)
    # Or a noun of the sentence before would pass for its subject or object.
    return tree.requiring(tree.antecedents) if tree else material.prunable(number).whole()


def _is_another_harm(material: Material, clause: int, worst: int) -> bool:
    """A death may stand without the injury that led to it. Not 3人が負傷した, without those who died."""
    has_its_own_victim = any(word.surface in "がはも" for word in material.words(worst))
    return has_its_own_victim and material.chances[clause][Role.HARM] > _SURE


def plain_tree(material: Material, number: int) -> Tree:
    prunable = material.prunable(number)
    return (number in material.clauses and not _is_short(material, number) and prunable.tree()) or prunable.whole()


def readings_within(max_chars: int) -> tuple[bool, ...]:
    return (False, True) if max_chars >= _LEAST_FOR_A_TERSE_TREE else (False,)


def _is_short(material: Material, number: int) -> bool:
    return len(material.text.sentences[number].sentence.text) <= _UNPRUNED_CHARS
