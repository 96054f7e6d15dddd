"""The default method: the GA over the most promising sentences, with the roles in its fitness."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from summarizer.pruning.choice import Choice, Option
from summarizer.pruning.grammar import POSSIBILITY
from summarizer.pruning.trees import Quotation, Tree
from summarizer.report import reasons
from summarizer.report.material import Material
from summarizer.report.standing import companions, is_a_hedge, leans
from summarizer.roles.labels import Role
from summarizer.summary import Summary, SummarySentence

METHOD = "default"

# What telling a part adds to the fitness, where a word that is sure to be wanted adds 1.
_WORTH = {Role.EVENT: 3.0, Role.HARM: 2.0, Role.CAUSE: 1.5, Role.ACTION: 0.3, Role.POINT: 0.5}
_FURTHER_CLAUSE = 0.4
_SURE_ENOUGH = 0.25  # a part's best clause counts as at least this likely
# What a further sentence must be worth, so that the last few characters are not filled with a stray line.
_SENTENCE_PRICE = 0.6
_WITHOUT_ITS_ANTECEDENT = 0.7
_WITHOUT_ITS_BEST = 0.7
_BEFORE_THE_END = 0.9
_SCENE = 0.5  # what a sentence loses by not telling the trouble, where there surely is one
_OUTCOME = 0.35  # and by telling only what came of it
_SURE_TROUBLE, _LIKELY, _HARDLY = 0.9, 0.5, 0.05
_PRUNING_POWER = 0.3  # pruning takes the least of a sentence: half its length keeps four fifths of its worth
_ENDING_CHARS = 14
_MOST_TRIED = 8
_LEAST_CHARS, _USUAL_CHARS = 10, 60
_UNPRUNED_CHARS = 24
_CHARS_A_SENTENCE = 15


class _Lead(NamedTuple):
    """A sentence that the summary is built on, then those that it needs."""

    worth: float
    options: dict[int, Option]
    choice: Choice


def summarize_by_default(material: Material, max_chars: int) -> Summary:
    text = material.text
    numbers = list(material.clauses) or [
        number
        for number, each in enumerate(text.sentences)
        if not text.stock[number] and any(map(str.isalnum, each.sentence.text))
    ]
    if not numbers:
        has_words = any(char.isalnum() for each in text.sentences for char in each.sentence.text)
        return Summary(METHOD, reason=reasons.ONLY_BOILERPLATE if has_words else reasons.NO_TEXT)
    shown = _all_that_fits(material, numbers, max_chars) or _pruned(material, numbers, max_chars)
    quotations: list[Quotation] = []
    for each in sorted([tree.quote(kept) for tree, kept in shown], key=lambda each: each.spans):
        before = quotations.pop() if quotations and is_a_hedge(each.text) else Quotation("", ())
        quotations.append(Quotation(before.text + each.text, before.spans + each.spans))
    sentences = tuple(SummarySentence(each.text, material.document.id, each.spans) for each in quotations)
    return Summary(METHOD, sentences, reason=None if sentences else reasons.NOTHING_FITS)


def _all_that_fits(material: Material, numbers: list[int], max_chars: int) -> list[tuple[Tree, list[bool]]]:
    """A document within the budget is its own summary, without its greetings, bullets and repeats."""
    shown: dict[str, Tree] = {}
    taken: set[int] = set()
    for candidate in numbers:
        for number in {candidate, *companions(material.text, candidate)} - taken:
            taken.add(number)
            tagged = material.text.sentences[number]
            if (wording := tagged.sentence.text[tagged.sentence.marker :]) not in shown:
                if len(wording) > max_chars or (tree := material.prunable(number).whole()).forest.costs[0] > max_chars:
                    return []
                shown[wording] = tree
                max_chars -= tree.forest.costs[0]
    return [(tree, [True]) for tree in shown.values()]


def _pruned(material: Material, numbers: list[int], max_chars: int) -> list[tuple[Tree, list[bool]]]:
    bonuses = _bonuses(material)
    promise = {
        number: _promise(material, number, bonuses, max_chars) * _standing(material, number) for number in numbers
    }
    ranked = sorted(numbers, key=promise.__getitem__, reverse=True)
    lead: _Lead | None = None
    for number in ranked[:_MOST_TRIED]:
        if lead and promise[number] < lead.worth:
            break
        for each in _leads(material, number, bonuses, max_chars):
            lead = each if lead is None or each.worth > lead.worth else lead
    if lead is None or _hides_the_trouble(material, next(iter(lead.options))):
        return []
    further = list(_further(material, lead, ranked, bonuses, max_chars))
    if not further:
        return lead.choice.evolved()
    options = [*lead.options.values(), *further]
    return Choice(options, max_chars, len(lead.options), _SENTENCE_PRICE * min(1, _USUAL_CHARS / max_chars)).evolved()


def _hides_the_trouble(material: Material, number: int) -> bool:
    """Where no sentence that tells a sure trouble fits, the scene alone would be a wrong summary."""
    if material.chance_of_trouble < _SURE_TROUBLE or material.told(number, *Role):
        return False
    chances = [material.chances[each][role] for each in material.clauses.get(number, ()) for role in Role]
    return max(chances, default=0) < _HARDLY


def _bonuses(material: Material) -> dict[int, float]:
    bonuses: dict[int, float] = {}
    for role, (best, *others) in material.parts.items():
        shares = {each: material.chances[each][role] * _FURTHER_CLAUSE for each in others}
        shares[best] = max(material.chances[best][role], _SURE_ENOUGH * (role is Role.EVENT))
        for clause, share in shares.items():
            bonuses[clause] = bonuses.get(clause, 0) + _WORTH.get(role, 0) * share
    for number in material.troubled:  # the steps between the trouble and its worst consequence
        for clause in range(min(material.told(number, Role.EVENT, Role.HARM)), material.last_of_the_trouble(number)):
            bonuses.setdefault(clause, _WORTH[Role.EVENT] * material.chances[clause][Role.EVENT])
    return bonuses


def _promise(material: Material, number: int, bonuses: Mapping[int, float], max_chars: int) -> float:
    """About what the sentence would be worth, without parsing it."""
    terms = {term: worth for _, term, worth in material.mentions.get(number, ())}
    share: float = min(1, max_chars / len(material.text.sentences[number].sentence.text)) ** _PRUNING_POWER
    return sum(terms.values()) * share + sum([bonuses.get(clause, 0) for clause in material.clauses.get(number, ())])


def _leads(material: Material, number: int, bonuses: Mapping[int, float], max_chars: int) -> Iterator[_Lead]:
    """The sentence up to each of its good ends, beside what it needs. It stops short of the worst only if it must."""
    needed = {each: _option(material, each, bonuses) for each in companions(material.text, number)}
    settings = [(needed, 1.0)]
    if leans(material.text, number):
        settings = [(needed, _WITHOUT_ITS_ANTECEDENT)] if number in material.troubled else []
        if number - 1 in material.clauses and not companions(material.text, number - 1):
            settings.append((needed | {number - 1: _option(material, number - 1, bonuses)}, 1.0))
    for tree, share in _trees(material, number, max_chars):
        for others, factor in settings:
            options = {number: material.option(number, tree, bonuses), **others}
            if (choice := Choice(list(options.values()), max_chars, len(options))).fits:
                yield _Lead(choice.worth() * share * factor * _standing(material, number), options, choice)


def _standing(material: Material, number: int) -> float:
    if number not in material.troubled:
        return 1 - _SCENE * material.chance_of_trouble
    is_an_outcome = Role.EVENT in material.parts and not material.told(number, Role.EVENT)
    return 1 - _OUTCOME * material.chances[material.parts[Role.EVENT][0]][Role.EVENT] if is_an_outcome else 1


def _trees(material: Material, number: int, max_chars: int) -> list[tuple[Tree, float]]:
    """The ways to show a sentence, each with the share of its worth that it keeps."""
    clauses = material.clauses.get(number)
    if not clauses:
        return [(material.prunable(number).whole(), 1)]

    def up_to(ends: Iterable[int], required: Sequence[int], share: float) -> list[tuple[Tree, float]]:
        trees = [material.tree(end, required, max_chars) for end in ends]
        return [(tree, share) for tree in trees if tree and tree.closes]

    if number not in material.troubled:
        return up_to(clauses[-1:], [], 1) + up_to(clauses[-_MOST_TRIED:-1], [], _BEFORE_THE_END)
    last, best = material.last_of_the_trouble(number), material.told(number, Role.EVENT, Role.HARM)[0]
    later = [each for each in clauses if each >= last][:_MOST_TRIED]
    # A trouble is never cut before its worst consequence. Of a mere risk, the ground may be told alone.
    is_a_risk = POSSIBILITY.search(material.text.sentences[number].normalized.text[-_ENDING_CHARS:])
    likely = material.last_of_the_trouble(number, likely=True)
    return (
        up_to(sorted({last, clauses[-1]}), [best, last], 1)
        or (up_to(later, [last], _WITHOUT_ITS_BEST) if likely == last else up_to([likely], [best], _WITHOUT_ITS_BEST))
        or up_to(clauses[-_MOST_TRIED:] if is_a_risk else (), [], _WITHOUT_ITS_BEST)
    )


def _option(material: Material, number: int, bonuses: Mapping[int, float]) -> Option:
    prunable = material.prunable(number)
    is_short = len(material.text.sentences[number].sentence.text) <= _UNPRUNED_CHARS
    return material.option(number, (not is_short and prunable.tree()) or prunable.whole(), bonuses)


def _further(
    material: Material, lead: _Lead, ranked: list[int], bonuses: Mapping[int, float], max_chars: int
) -> Iterator[Option]:
    """Sentences that may join the lead: those that tell another part of the report, and others if there is room."""
    text = material.text
    spare = max_chars - lead.choice.length()
    room = max_chars - sum([option.tree.forest.costs[0] for option in lead.options.values()])
    # Beside a trouble, a sentence that tells no part of it is filler.
    takes_any = spare >= (_USUAL_CHARS if material.chance_of_trouble > _LIKELY else _LEAST_CHARS)
    wordings = {text.sentences[number].sentence.text for number in lead.options}
    for number in ranked[: len(lead.options) + max(2, max_chars // _CHARS_A_SENTENCE)] if room >= _LEAST_CHARS else ():
        bonus = sum([bonuses.get(clause, 0) for clause in material.clauses.get(number, ())])
        is_wanted = takes_any or bonus > _SENTENCE_PRICE or (spare >= _LEAST_CHARS and _surely_tells(material, number))
        is_wanted = is_wanted and not material.is_a_caption(number, next(iter(lead.options)))
        needed = {*companions(text, number), *[number - 1] * leans(text, number)}
        if (
            is_wanted
            and (wording := text.sentences[number].sentence.text) not in wordings
            and needed <= lead.options.keys()
        ):
            wordings.add(wording)
            if (tree := _further_tree(material, number, room)) and tree.forest.costs[0] <= room:
                yield material.option(number, tree, bonuses)


def _surely_tells(material: Material, number: int) -> bool:
    bars = dict.fromkeys(Role, _LIKELY) | dict.fromkeys((Role.EVENT, Role.HARM), _SURE_ENOUGH)
    return any(material.chances[each][role] > bars[role] for role in Role for each in material.told(number, role))


def _further_tree(material: Material, number: int, room: int) -> Tree | None:
    prunable = material.prunable(number)
    if number not in material.clauses or len(prunable.tagged.sentence.text) <= _UNPRUNED_CHARS:
        return prunable.whole()
    if told := material.told(number, Role.EVENT, Role.HARM, Role.CAUSE):
        last = material.last_of_the_trouble(number) if number in material.troubled else max(told)
        ends = (
            material.tree(end, [*material.harms(number), told[0], last], room)
            for end in material.clauses[number]
            if end >= last
        )
        return next((each for each in ends if each and each.closes), None)
    return prunable.tree()
