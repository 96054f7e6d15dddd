"""The card: for each part of a report, the best quotation that tells it."""

from collections.abc import Mapping, Sequence

from summarizer.pruning.choice import FULLY, Choice
from summarizer.pruning.quoting import Quotation
from summarizer.report.cuts import TERSELY
from summarizer.report.framing import framed
from summarizer.report.material import Material
from summarizer.report.persons import naming
from summarizer.report.standing import is_a_hedge, opening_length
from summarizer.roles.features import ending_of
from summarizer.roles.labels import Role
from summarizer.summary import Card, SummarySentence
from summarizer.text import cues

USUAL_CHARS, MOST_CHARS = 60, 100
_TWO_SENTENCES_CHARS = 90
_UNPRUNED_CHARS = 72
_SLACK_CHARS = 12
_TOO_BARE_CHARS = 12
_A_STEP = 0.04  # the chance from which a clause is taken for a further step of a part
_A_SURE_STEP = 0.8
_SURELY = 50.0
_THAT_STATE = tuple(
    this + noun for this in "こそ" for noun in ("の状態", "の場合", "の際", "のとき", "れが", "れは", "れに", "れら")
)


def card_of(material: Material) -> Card:
    parts = material.parts
    events, harms = parts.get(Role.EVENT, []), parts.get(Role.HARM, [])
    told = {role: parts.get(role, []) for role in (Role.EVENT, Role.CAUSE, Role.ACTION, Role.PREVENTION)}
    told[Role.EVENT] = events and [events[0], *harms[:1], *events[1:], *harms[1:]]
    return Card(*[_line(material, role, clauses) if clauses else None for role, clauses in told.items()])


def _line(material: Material, role: Role, told: Sequence[int]) -> SummarySentence | None:
    """From the best clause's sentence, and one more if it fits: that of the worst consequence, or one referred to."""
    sentences = dict.fromkeys(map(material.sentence_of, told))
    numbers = [each for each in sentences if not is_a_hedge(material.text.sentences[each].sentence.text)]
    pieces: dict[int, Quotation] = {}
    room = MOST_CHARS
    for number in numbers:
        if number in pieces or room < _TOO_BARE_CHARS or len(pieces) > 1 or material.is_a_caption(number, numbers[0]):
            continue
        if (pieces and material.is_astray(number, pieces)) or material.are_apart(number, numbers[0]):
            continue
        own = [each for each in told if material.sentence_of(each) == number] or material.clauses[number][-1:]
        clauses = _clauses(material, role, own, is_first=not pieces)
        others = {each: material.prunable(each).whole().quote([True]) for each in material.companions(number)}
        most = room - _length(material, others)
        start = _start(material, number, is_first=number <= min(pieces, default=number))
        shown = max(pieces, default=number)
        line = _quoted(material, role, clauses, most, start, shown)
        if line is None and not pieces:
            line = _quoted(material, role, clauses[:1], most, start, shown)
        # After one that breaks off, another sentence would read as the rest of it.
        closes = line and (line.text[-1] == "。" or material.text.sentences[number].sentence.text[-1] != "。")
        if line and (closes or number >= shown):
            if not pieces and _points_back(material, role, number, line):
                numbers.append(number - 1)
            pieces |= {**others, number: line}
            room = _TWO_SENTENCES_CHARS - _length(material, pieces) if closes else 0
    lines = [(material.text.sentences[number].sentence.quoted, pieces[number]) for number in sorted(pieces)]
    ordered = list(framed(material.text.body, lines, USUAL_CHARS - _length(material, pieces)))
    text = "".join([each.text + " " * (each.text[-1] != "。") for each in ordered]).rstrip()
    spans = tuple([span for each in ordered for span in each.spans])
    return SummarySentence(text, material.document.id, spans) if text else None


def _length(material: Material, pieces: Mapping[int, Quotation]) -> int:
    """With a space after each, and any quotation marks."""
    quoted = [material.text.sentences[number].sentence.quoted for number in pieces]
    return sum([len(each.text) + 1 for each in pieces.values()]) + sum([each.cost for each in quoted if each])


def _points_back(material: Material, role: Role, number: int, line: Quotation) -> bool:
    """Whether the line opens as この状態で does, after a sentence that the card has not shown."""
    is_new = role is Role.EVENT or (role is Role.CAUSE and number - 1 not in material.troubled)
    opens = line.text.startswith(_THAT_STATE) and material.text.sentences[number].sentence.text.startswith(_THAT_STATE)
    return is_new and opens and number - 1 in material.clauses


def _clauses(material: Material, role: Role, told: Sequence[int], *, is_first: bool) -> list[int]:
    """The best first. An event goes on to its last step, and a labelled part has its whole sentence."""
    number = material.sentence_of(told[0])
    if material.text.sections[number].role is role:
        told = [*told, *material.clauses[number]]
    elif role is Role.EVENT and number in material.troubled:
        steps = [each for each in material.clauses[number] if material.is_likely(each)]
        told = [*told, *range(min(*told, *steps, told[0]), material.last_of_the_trouble(number) + 1)]
    else:  # a cause has its earlier steps, and a remedy its later ones
        others = [each for each in material.clauses[number] if (each < told[0]) == (role is Role.CAUSE)]
        told = [*told, *[each for each in others if material.chances[each][role] > _A_STEP]]
    if is_first and min(told) - 1 in material.clauses[number] and _needs_the_one_before(material, role, min(told)):
        told = [*told, min(told) - 1]
    return list(dict.fromkeys(told))


def _needs_the_one_before(material: Material, role: Role, clause: int) -> bool:
    """As その面は does, and the bare verb of 地山を掘ったところ崩壊し、."""
    first, *others = material.words(clause)
    if first.surface == "その":
        return bool(others) and others[0].surface not in ("後", "まま", "ため", "結果")
    return role is Role.EVENT and all(word.fields[1] != "格助詞" for word in others)


def _start(material: Material, number: int, *, is_first: bool) -> int:
    """The word after the sentence's idle label or connective. After another sentence, その後、 stays."""
    text, tagged = material.text, material.text.sentences[number]
    proper = text.clauses[material.clauses[number][0]].first * text.sections[number].is_idle
    return proper or tagged.word_at((opening_length if is_first else cues.connective_length)(tagged.sentence.text))


def _reads_best_whole(material: Material, role: Role, clauses: Sequence[int]) -> bool:
    """Unless the rest of the sentence is another part or the inquiry. Only an event gains by the scene before it."""
    number = material.sentence_of(clauses[0])
    if not (rest := [each for each in material.clauses[number] if each not in clauses]):
        return True
    if (role is not Role.EVENT and rest[0] < clauses[0]) or not set(rest).isdisjoint(material.told(number, *Role)):
        return False
    return all(ending_of(material.words(each))[0].shape != "inquiry" for each in rest)


def _quoted(
    material: Material, role: Role, clauses: Sequence[int], most: int, start: int, shown: int
) -> Quotation | None:
    """The clauses as they were written, with all that they need after sentence `shown`. Long ones are pruned."""
    number = material.sentence_of(clauses[0])
    own = material.clauses[number]
    whole = material.prunable(number).whole()
    if whole.forest.costs[0] <= min(USUAL_CHARS, most) and _reads_best_whole(material, role, clauses):
        return next(material.quotations([(whole, [True])], start))
    required = [clauses[0], last := max(clauses)]
    sure = [each for each in clauses if role is Role.EVENT and material.chances[each][role] > _A_SURE_STEP]
    choices = [[*required, min(sure)], required] if sure and min(sure) < min(required) else [required]
    trees = ((each, material.tree(end, each, most, TERSELY)) for each in choices for end in own if end >= last)
    required, tree = next((each for each in trees if each[1]), (required, None))
    if tree is None:
        return None
    if not tree.closes:  # rather than break off at 壁にぶつかり, it goes on to a verb that can end it
        limit = min(most, max(_UNPRUNED_CHARS, tree.forest.costs[0] + _SLACK_CHARS))
        longer = (material.tree(end, required, limit, TERSELY) for end in own if end > last)
        tree = next((each for each in longer if each and each.closes), tree)
    tree = naming(material.text, number, tree, shown).with_antecedents(most)
    if tree.forest.costs[0] > most:
        return None
    spans = [material.text.clauses[each] for each in clauses]
    nodes = {node for _, first, stop in spans for node in tree.owners[first:stop]}
    kept = tree.closure([node for node in nodes if node >= 0 and tree.graces[node] >= 0])
    if role is Role.EVENT and not material.is_an_outcome(number):
        causes = [material.text.clauses[each].stop - 1 for each in material.told(number, Role.CAUSE)]
        kept = tree.with_losses_made_good(kept, min(USUAL_CHARS, most), causes)
    length, least = tree.length(kept), tree.forest.costs[0]
    if length > min(_UNPRUNED_CHARS, most) or (length < _TOO_BARE_CHARS and not all(kept)):
        budget = min(max(least + _SLACK_CHARS, USUAL_CHARS) if length > _TOO_BARE_CHARS else 3 * _TOO_BARE_CHARS, most)
        start_of_it = min(material.told(number, Role.EVENT, Role.HARM), default=0) * (role is Role.EVENT)
        bonuses = {each: _SURELY if each >= start_of_it else material.chances[each][role] for each in clauses}
        kept = Choice([material.option(number, tree, bonuses, FULLY)], budget).kept
    return next(material.quotations([(tree, kept)], start))
