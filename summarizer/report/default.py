"""The default method: the GA over the most promising sentences, with the roles in its fitness."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from summarizer.pruning.choice import FULLY, SPARINGLY, Choice, Option
from summarizer.pruning.quoting import Quotation
from summarizer.pruning.trees import Tree
from summarizer.report import reasons
from summarizer.report.cuts import further_tree, leading_trees, plain_tree, readings_within
from summarizer.report.framing import framed
from summarizer.report.material import Material
from summarizer.report.persons import naming, new_topic
from summarizer.report.standing import is_a_hedge, leans
from summarizer.roles.labels import Role
from summarizer.summary import Summary, SummarySentence
from summarizer.text import cues

METHOD = "default"

# What telling a part adds to the fitness, where a word that is sure to be wanted adds 1.
_WORTH = {Role.EVENT: 1.5, Role.HARM: 0.8, Role.CAUSE: 1.3, Role.ACTION: 0.6, Role.POINT: 0.3}
_NO_REMEDIES = (Role.EVENT, Role.HARM, Role.CAUSE, Role.POINT)
_A_LATER_HARM, _A_WORSE_HARM = 0.7, 2.0  # more for one in a later sentence, and for one after a lesser harm
_BEYOND_DOUBT = 0.97  # and twice that, if it is this likely
_FURTHER_CLAUSE = 0.6
_SURE_ENOUGH = 0.25  # a part's best clause counts as at least this likely
# What a further sentence must be worth, so that the last few characters are not filled with a stray line.
_SENTENCE_PRICE = 0.6
_WITHOUT_ITS_ANTECEDENT = 0.7
_SCENE = 0.5  # what a sentence loses by not telling the trouble, where there surely is one
_OUTCOME = 0.35  # and by telling only what came of it
_SURE_TROUBLE, _LIKELY, _HARDLY = 0.9, 0.5, 0.1
_PRUNING_POWER = 0.3  # pruning takes the least of a sentence: half its length keeps four fifths of its worth
_WANTED = 0.3
_NEWS = 0.8  # the worth of wanted terms for which a further sentence is tried
_ANOTHER_CASE = 0.7  # the summary tells of the same trouble as the card, if it can
_MOST_TRIED = 8
_LEAST_ROOM, _LEAST_CHARS, _USUAL_CHARS = 6, 10, 60
_CHARS_A_SENTENCE = 15


class _Lead(NamedTuple):
    """A sentence that the summary is built on, then those that it needs."""

    worth: float
    share: float  # of the choice's own worth
    number: int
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
    shown.sort(key=lambda each: each[0].source.tagged.sentence.start)
    lines = zip([tree.source.tagged.sentence.quoted for tree, _ in shown], material.quotations(shown), strict=True)
    quotations: list[Quotation] = []
    for each in framed(text.body, lines, max_chars - sum([tree.length(kept) for tree, kept in shown])):
        before = quotations.pop() if quotations and is_a_hedge(each.text) else Quotation("", ())
        quotations.append(Quotation(before.text + each.text, before.spans + each.spans))
    sentences = tuple(SummarySentence(each.text, material.document.id, each.spans) for each in quotations if each.text)
    return Summary(METHOD, sentences, reason=None if sentences else reasons.NOTHING_FITS)


def _all_that_fits(material: Material, numbers: list[int], max_chars: int) -> list[tuple[Tree, list[bool]]]:
    """A document within the budget is its own summary, without its greetings, bullets and repeats."""
    shown: dict[str, Tree] = {}
    taken: set[int] = set()
    for candidate in numbers:
        for number in {candidate, *material.companions(candidate)} - taken:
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
    numbers = [each for each in numbers if not (material.troubled and material.has_passed(each))]
    promise = {
        number: _promise(material, number, bonuses, max_chars) * _standing(material, number) for number in numbers
    }
    ranked = sorted(numbers, key=promise.__getitem__, reverse=True)
    leads: list[_Lead] = []
    for number in ranked[:_MOST_TRIED]:
        if any(promise[number] < each.worth for each in leads):
            break
        leads += _leads(material, number, bonuses, max_chars)
    if not leads or _hides_the_trouble(material, (lead := max(leads, key=_worth)).number):
        return []
    if (event := _displaced_event(material, lead, ranked, bonuses, max_chars)) is not None:
        leads = list(_leads(material, event, bonuses, max_chars)) or leads
        lead = max(leads, key=_worth)
    if (worst := material.worse_harm) is not None and material.sentence_of(worst) not in lead.options:
        bonuses[worst] += _worth_beside(material, lead, worst)
    drafts = [_joined(material, lead, ranked, bonuses, max_chars)]
    shown = drafts[0].choice.terms()
    understates = worst is not None and not any(term in shown for _, term, _ in material.mentions_in(worst)[-1:])
    rivals = [each for each in leads if each is not lead and each.number == lead.number] if understates else []
    drafts += [_joined(material, each, ranked, bonuses, max_chars) for each in rivals]
    return _without_echo(material, max(drafts, key=_worth).choice.evolved())


def _displaced_event(
    material: Material, lead: _Lead, ranked: list[int], bonuses: Mapping[int, float], max_chars: int
) -> int | None:
    """Its sentence, if the lead explains it at such length that it goes untold."""
    if (
        lead.number in material.troubled
        or not material.told(lead.number, Role.CAUSE)
        or Role.EVENT not in material.parts
    ):
        return None
    event = material.parts[Role.EVENT][0]
    if material.chances[event][Role.EVENT] < _SURE_ENOUGH or material.sentence_of(event) > lead.number:
        return None
    shown = _joined(material, lead, ranked, bonuses, max_chars).choice.evolved()
    return None if any(_is_a_trouble(material, tree) for tree, _ in shown) else material.sentence_of(event)


def _is_a_trouble(material: Material, tree: Tree) -> bool:
    return any(tree.source.tagged is material.text.sentences[number] for number in material.troubled)


def _worth_beside(material: Material, lead: _Lead, harm: int) -> float:
    """Of a harm that the lead leaves untold. Past a skipped sentence, it may be someone else's."""
    earlier = [each for number in lead.options for each in material.clauses.get(number, ())]
    chance = material.chances[harm][Role.HARM]
    is_sure = chance > _BEYOND_DOUBT and material.sentence_of(harm) - 1 in lead.options
    return chance * (1 + is_sure) * (_A_WORSE_HARM if any(map(material.may_harm, earlier)) else _A_LATER_HARM)


def _without_echo(material: Material, shown: list[tuple[Tree, list[bool]]]) -> list[tuple[Tree, list[bool]]]:
    """A trouble that is told in an opening line, and again in full, is shown in full."""
    if len(shown) != 2 or not all(_is_a_trouble(material, tree) for tree, _ in shown):
        return shown
    first, second = (tree.terms(kept) for tree, kept in shown)
    return shown[1:] if first < second else shown[:1] if second < first else shown


def _worth(lead: _Lead) -> float:
    return lead.worth


def _joined(material: Material, lead: _Lead, ranked: list[int], bonuses: Mapping[int, float], max_chars: int) -> _Lead:
    """With the further sentences that are worth their room."""
    if _skips_its_trouble(material, lead) or not (
        further := list(_further(material, lead, ranked, bonuses, max_chars))
    ):
        return lead
    price = _SENTENCE_PRICE * min(1, _USUAL_CHARS / max_chars)
    choice = Choice([*lead.options.values(), *further], max_chars, len(lead.options), price)
    return lead._replace(worth=choice.worth() * lead.share, choice=choice)


def _news(material: Material, number: int, shown: Container[str]) -> float:
    """The worth of the sentence's wanted terms, other than those that are shown."""
    mentions = material.mentions.get(number, ())
    return sum({term: worth for _, term, worth in mentions if worth > _WANTED and term not in shown}.values())


def _hides_the_trouble(material: Material, number: int) -> bool:
    """Where no sentence that tells a sure trouble fits, the scene or the remedy alone would be a wrong summary."""
    if material.chance_of_trouble < _SURE_TROUBLE or material.told(number, *_NO_REMEDIES):
        return False
    chances = [material.chances[each][role] for each in material.clauses.get(number, ()) for role in _NO_REMEDIES]
    return max(chances, default=0) < _HARDLY


def _bonuses(material: Material) -> dict[int, float]:
    """The event comes first, so it counts as no less sure than its cause."""
    bonuses: dict[int, float] = {}
    sure = max([_SURE_ENOUGH, *[material.chances[each][Role.CAUSE] for each in material.parts.get(Role.CAUSE, ())]])
    for role, (best, *others) in material.parts.items():
        shares = {each: material.chances[each][role] * _FURTHER_CLAUSE for each in others}
        shares[best] = max(material.chances[best][role], sure * (role is Role.EVENT))
        for clause, share in shares.items():
            bonuses[clause] = bonuses.get(clause, 0) + _WORTH.get(role, 0) * share
    for number in material.troubled:  # the steps between the trouble and its worst consequence
        for clause in range(min(material.told(number, Role.EVENT, Role.HARM)), material.last_of_the_trouble(number)):
            bonuses.setdefault(clause, _WORTH[Role.EVENT] * material.chances[clause][Role.EVENT])
    for number in [each + 1 for each in material.troubled if material.is_a_note(each + 1)]:
        for clause in material.clauses[number]:
            bonuses.setdefault(clause, sum([worth * material.chances[clause][role] for role, worth in _WORTH.items()]))
    return bonuses


def _promise(material: Material, number: int, bonuses: Mapping[int, float], max_chars: int) -> float:
    """About what the sentence would be worth, without parsing it."""
    terms = {term: worth for _, term, worth in material.mentions.get(number, ())}
    share: float = min(1, max_chars / len(material.text.sentences[number].sentence.text)) ** _PRUNING_POWER
    return sum(terms.values()) * share + sum([bonuses.get(clause, 0) for clause in material.clauses.get(number, ())])


def _leads(material: Material, number: int, bonuses: Mapping[int, float], max_chars: int) -> Iterator[_Lead]:
    """Each way to show the sentence, beside what it needs. One that refers back is best shown without doing so."""
    text = material.text
    needed = {
        each: _option(material, each, plain_tree(material, each), bonuses) for each in material.companions(number)
    }
    for tree, share in leading_trees(material, number, max_chars):
        settings = [(tree, needed, 1.0)]
        if leans(text, number):
            alone = _standing_alone(material, number, tree)
            settings = [(alone, needed, 1.0)] if alone else []
            settings += [(tree, needed, _WITHOUT_ITS_ANTECEDENT)] * (number in material.troubled)
            if number - 1 in material.clauses and needed.keys() >= set(material.companions(number - 1)):
                before = _option(material, number - 1, plain_tree(material, number - 1), bonuses)
                settings.append((tree, needed | {number - 1: before}, 1.0))
        for own, others, factor in settings:
            options = {number: _option(material, number, own, bonuses), **others}
            if (choice := Choice(list(options.values()), max_chars, len(options))).fits:
                factor *= share * _standing(material, number)
                yield _Lead(choice.worth() * factor, factor, number, options, choice)


def _option(material: Material, number: int, tree: Tree, bonuses: Mapping[int, float]) -> Option:
    return material.option(number, tree, bonuses, SPARINGLY if material.troubled else FULLY)


def _standing_alone(material: Material, number: int, tree: Tree) -> Tree | None:
    """A trouble's sentence without its first clauses, if only they refer back."""
    tagged = material.text.sentences[number]
    for clause in material.clauses[number][1:] if number in material.troubled else ():
        start = material.text.clauses[clause].first
        if not cues.leans_on_previous(tagged.sentence.text[tagged.cuts()[start] :]):
            return tree.barring(range(start))
    return None


def _standing(material: Material, number: int) -> float:
    if number not in material.troubled:
        return 1 - _SCENE * material.chance_of_trouble
    if Role.EVENT not in material.parts:
        return 1
    event = material.parts[Role.EVENT][0]
    if material.are_apart(number, material.sentence_of(event)):
        return _ANOTHER_CASE
    return 1 if material.told(number, Role.EVENT) else 1 - _OUTCOME * material.chances[event][Role.EVENT]


def _further(
    material: Material, lead: _Lead, ranked: list[int], bonuses: Mapping[int, float], max_chars: int
) -> Iterator[Option]:
    """Sentences that may join the lead: those that tell another part of the report, and others if there is room."""
    text, shown = material.text, lead.choice.terms()
    spare = max_chars - lead.choice.length()
    room = max_chars - sum([option.tree.forest.costs[0] for option in lead.options.values()])
    # Beside a trouble, a sentence that tells no part of it is filler.
    takes_any = spare >= (_USUAL_CHARS if material.chance_of_trouble > _LIKELY else _LEAST_CHARS)
    wordings = {text.sentences[number].sentence.text for number in lead.options}
    for number in ranked[: len(lead.options) + max(2, max_chars // _CHARS_A_SENTENCE)] if room >= _LEAST_ROOM else ():
        wording = text.sentences[number].sentence.text
        if wording in wordings or material.is_a_caption(number, lead.number):
            continue
        if material.are_apart(number, lead.number) and not (takes_any and material.told(number, Role.EVENT)):
            continue
        bonus = sum([bonuses.get(clause, 0) for clause in material.clauses.get(number, ())])
        may_add = bonus or material.is_a_note(number)
        is_wanted = takes_any or bonus > _SENTENCE_PRICE or (may_add and _news(material, number, shown) > _NEWS)
        is_wanted = is_wanted or (spare >= _LEAST_CHARS and _surely_tells(material, number))
        if not is_wanted or not lead.options.keys() >= set(material.companions(number)):
            continue
        if material.is_an_outcome(number) and lead.number not in material.troubled and number - 1 not in lead.options:
            continue  # it would seem to be the outcome of the lead
        person = new_topic(text, lead.number, number)
        if person and (person.sentence != lead.number or lead.options[lead.number].tree.owners[person.first]):
            continue  # the lead would seem to tell of this sentence's person
        wordings.add(wording)
        whole = naming(text, number, further_tree(material, number, room, readings_within(max_chars)), lead.number)
        tree = _standing_alone(material, number, whole) if material.is_astray(number, lead.options) else whole
        if tree and tree.forest.costs[0] <= room:
            yield _option(material, number, tree, bonuses)


def _skips_its_trouble(material: Material, lead: _Lead) -> bool:
    """Then what follows would seem to tell of those who are left in the lead."""
    told = material.told(lead.number, Role.EVENT, Role.HARM)
    return bool(told) and lead.options[lead.number].tree.bars(material.text.clauses[told[0]].stop - 1)


def _surely_tells(material: Material, number: int) -> bool:
    bars = dict.fromkeys(Role, _LIKELY) | dict.fromkeys((Role.EVENT, Role.HARM), _SURE_ENOUGH)
    return any(material.chances[each][role] > bars[role] for role in Role for each in material.told(number, role))
