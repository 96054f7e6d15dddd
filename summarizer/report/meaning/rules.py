"""The named rules that tie a phrase to its head, so that the head is never shown without it.

The rules for a role end in one that ties whatever is not known to be safe: where in doubt, keep.
"""

from collections.abc import Callable, Mapping

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import Phrase, Role
from summarizer.report.meaning.scope import CLAUSE_ROLES, Reading, Scope, has_happened

Rule = Callable[[Reading, int], bool]

SUBJECT_ROLES = frozenset([Role.TOPIC, Role.SUBJECT])
_COMPLEMENT_ROLES = frozenset([Role.OBJECT, Role.QUOTE])
_ARGUMENT_ROLES = SUBJECT_ROLES | _COMPLEMENT_ROLES | {Role.CASE}
# A compound this long names its thing without help: 緊急理事会, 地方議会選挙.
_SELF_SUFFICIENT_CHARS = 5


def tying_rule(reading: Reading, index: int) -> Rule | None:
    """The first rule that ties the phrase to its head; None if it may be cut."""
    for rule in RULES[reading.phrases[index].role]:
        if rule(reading, index):
            return rule
    return None


def obligatory_case(reading: Reading, index: int) -> bool:
    """Subjects, objects and the other cases, with them ranges (から, まで), comparisons (より) and idioms."""
    return True


def quoted_clause(reading: Reading, index: int) -> bool:
    """休止すると発表した needs what was announced."""
    return True


def condition(reading: Reading, index: int) -> bool:
    """If, when, unless, even if, without, until."""
    return True


def coordination(reading: Reading, index: int) -> bool:
    """A bare noun is one of a list, part of a name or an amount. Only a label before a name (俳優・) may go."""
    phrase, head = reading.phrases[index], reading.head_of(index)
    return not (phrase.text.endswith("・") and phrase.head == index + 1 and head.named and not phrase.named)


def attribution(reading: Reading, index: int) -> bool:
    """A claim keeps its source, unless that is a news outlet or the ending still marks it as hearsay."""
    text = "".join(phrase.text for phrase in reading.phrases[reading.first_under(index) : index + 1])
    if lexicon.PRESS.search(text) and not lexicon.RUMOUR.search(text):
        return False
    return not lexicon.HEARSAY.search("".join(phrase.text for phrase in reading.phrases[-3:]))


def inner_connective(reading: Reading, index: int) -> bool:
    """Within a sentence, また and 一方 hold its halves apart."""
    return index > 0 and reading.phrases[index - 1].role not in (Role.SOURCE, Role.CONNECTIVE)


def narrowing_scope(reading: Reading, index: int) -> bool:
    """Under a negation, a condition, a rule or a totality, every circumstance limits the claim."""
    return reading.scope_of(index) is not Scope.EVENT


def doubtful_scope(reading: Reading, index: int) -> bool:
    """The parser may have passed over the negation or condition to which the phrase belongs."""
    phrase = reading.phrases[index]
    between = range(index + 1, phrase.head)
    return not phrase.comma and any(
        reading.scopes[each] in (Scope.NEGATION, Scope.CONDITION, Scope.TOTALITY) for each in between
    )


def quantifier(reading: Reading, index: int) -> bool:
    """一部の, 全ての, 約, 少なくとも, 仮の: anywhere in what would be cut."""
    under = reading.phrases[reading.first_under(index) : index + 1]
    return any(lexicon.QUALIFIER.search(phrase.text) for phrase in under[-3:])


def measured_circumstance(reading: Reading, index: int) -> bool:
    """A figure or a comparison holds for its place and period: 1日に3回, 北工場で5%増えた."""
    phrase = reading.phrases[index]
    for other in reading.phrases[index + 1 : phrase.head + 1]:
        if other.text.endswith(("より", "比べ", "比べて", "比で")):
            return True
        if (other.role in (Role.NOUN, Role.ROOT) or "%" in other.text) and other.stem[:1].isdigit():
            return True
    return False


def date_as_complement(reading: Reading, index: int) -> bool:
    """5月に延期した; and 3日遅れた, where the date is a length of time."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("に"):
        return bool(lexicon.DATED_PREDICATE.search(reading.head_of(index).text))
    following = reading.phrases[index + 1]
    return not reading.head_of(index).predicate or (not phrase.comma and following.predicate and len(phrase.text) < 4)


def manner_or_contrast(reading: Reading, index: int) -> bool:
    """で is cut only as a place or an occasion: not 手動で, 無償で, nor 試験では, which hints at elsewhere."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("は"):
        return not lexicon.INQUIRY.search(phrase.stem)
    return not (phrase.named or lexicon.PLACE_OR_OCCASION.search(phrase.stem))


def copula(reading: Reading, index: int) -> bool:
    """In 会場は本社で、百人が来た the で is a predicate, and the topic its subject."""
    phrase = reading.phrases[index]
    if any(reading.phrases[each].role in SUBJECT_ROLES for each in reading.dependents[index]):
        return True
    return (
        phrase.comma
        and any(other.role is Role.TOPIC for other in reading.phrases[:index])
        and any(reading.phrases[each].role in SUBJECT_ROLES for each in _later_siblings(reading, index))
    )


def fixed_expression(reading: Reading, index: int) -> bool:
    """A clause or a means with no comma, right before its head, is half of it: 持って行く, 条件により異なる."""
    phrase = reading.phrases[index]
    return not phrase.comma and (phrase.role is Role.CHAIN or phrase.head == index + 1)


def denied_reason(reading: Reading, index: int) -> bool:
    """In 急ぐために省いてはならない it is the reason that is forbidden. With a comma it stands outside the scope."""
    phrase = reading.phrases[index]
    if lexicon.COMMENT.search(phrase.text) or reading.scope_of(index) is Scope.EVENT:
        return False
    rest = "".join(other.text for other in reading.phrases[index + 1 :])
    return (
        not phrase.comma
        or reading.head_of(index).role is not Role.ROOT
        or bool(lexicon.OBLIGATION.search(rest) or "ではな" in rest)
        # 下げた結果、延びる gives the condition for what follows.
        or (phrase.text.endswith(("結果", "ことで")) and not has_happened(reading.head_of(index)))
    )


def shared_argument(reading: Reading, index: int) -> bool:
    """What follows a clause must stand without it: 部品を外し、洗浄した shares its object, 弁が割れ、漏れた its subject."""
    phrases = reading.phrases
    inside = {phrase.role for phrase in phrases[reading.first_under(index) : index]}
    if not inside & _ARGUMENT_ROLES and not phrases[index].predicate:
        return False
    after = {phrases[each].role for each in _later_siblings(reading, index)}
    topic = any(phrase.role is Role.TOPIC for phrase in phrases[: reading.first_under(index)])
    if after & SUBJECT_ROLES:
        switched = topic and phrases[index].role in CLAUSE_ROLES
        return switched or (phrases[index].head - index < 3 and not after & _COMPLEMENT_ROLES)
    if inside & SUBJECT_ROLES and not (topic and phrases[index].role in (Role.SETTING, Role.MEANS)):
        return True
    return not after & _COMPLEMENT_ROLES


def negated_modifier(reading: Reading, index: int) -> bool:
    """資格のない, 固定せず: a denial is the point of its sentence."""
    return any(phrase.negated for phrase in reading.phrases[reading.first_under(index) : index + 1])


def formal_noun(reading: Reading, index: int) -> bool:
    """こと, おそれ, 場合, 一部, 原因, a number or a predicate is empty without what modifies it."""
    head = reading.head_of(index)
    if head.predicate or head.role in (Role.ROOT, Role.TIME, Role.ADVERB) or head.tokens[0].pos2 == "数詞":
        return True
    return not head.person and bool(lexicon.DEPENDENT_NOUN.search(head.stem))


def restrictive_modifier(reading: Reading, index: int) -> bool:
    """A modifier says which ones are meant, unless its noun is already one known thing."""
    phrase, head = reading.phrases[index], reading.head_of(index)
    if phrase.role is Role.GENITIVE and (phrase.person or not head.named) and phrase.text[len(phrase.stem) :] != "の":
        return True
    if head.person:
        return phrase.person
    if reading.scope_of(index) is not Scope.EVENT:
        return not (head.named and head.role is Role.TOPIC and head.stem[-1] not in "」』")
    if head.named or lexicon.COLOURING.match(phrase.text) or lexicon.DEICTIC_GENITIVE.match(phrase.stem):
        return False
    if phrase.role is Role.RELATIVE:
        return len(head.stem) <= _SELF_SUFFICIENT_CHARS or not has_happened(phrase) or head.role is Role.TOPIC
    locates = phrase.tokens[0].pos3 == "地名" or bool(lexicon.POINT_IN_TIME.match(phrase.stem))
    return not (locates and (head.role is Role.SETTING or len(head.stem) >= _SELF_SUFFICIENT_CHARS))


def degree(reading: Reading, index: int) -> bool:
    """ほとんど, 危うく, 一時的に, 正常に: an adverb stays unless it only colours the event."""
    phrase, head = reading.phrases[index], reading.head_of(index)
    return not lexicon.COLOURING.match(phrase.text) or head.tokens[0].lemma in ("成る", "為る")


def _later_siblings(reading: Reading, index: int) -> list[int]:
    return [each for each in reading.dependents[reading.phrases[index].head] if each > index]


def is_clause_end(phrase: Phrase) -> bool:
    return phrase.role in CLAUSE_ROLES and phrase.predicate


_CIRCUMSTANCE = (narrowing_scope, doubtful_scope, quantifier)
_MODIFIER = (formal_noun, restrictive_modifier, quantifier, negated_modifier)

RULES: Mapping[Role, tuple[Rule, ...]] = {
    Role.ROOT: (),
    Role.TOPIC: (obligatory_case,),
    Role.SUBJECT: (obligatory_case,),
    Role.OBJECT: (obligatory_case,),
    Role.CASE: (obligatory_case,),
    Role.QUOTE: (quoted_clause,),
    Role.CONDITION: (condition,),
    Role.NOUN: (coordination,),
    Role.SOURCE: (attribution,),
    Role.CONNECTIVE: (inner_connective,),
    Role.TIME: (*_CIRCUMSTANCE, date_as_complement, measured_circumstance),
    Role.SETTING: (*_CIRCUMSTANCE, manner_or_contrast, copula, measured_circumstance, shared_argument),
    Role.MEANS: (*_CIRCUMSTANCE, fixed_expression, shared_argument),
    Role.REASON: (denied_reason, shared_argument),
    Role.CHAIN: (narrowing_scope, fixed_expression, negated_modifier, shared_argument),
    Role.CONTRAST: (narrowing_scope, shared_argument),
    Role.GENITIVE: _MODIFIER,
    Role.RELATIVE: _MODIFIER,
    Role.ADVERB: (degree, narrowing_scope),
}
