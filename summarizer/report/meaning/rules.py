"""Which named rules may tie a phrase to its head, so that the head is never shown without it.

Each role has a rule that ties whatever is not known to be safe: where in doubt, keep.
"""

from collections.abc import Callable, Mapping

from summarizer.report.meaning.circumstances import (
    copula,
    date_as_complement,
    degree,
    departure,
    doubtful_scope,
    manner_or_contrast,
    measured_circumstance,
    narrowing_scope,
    partial,
    standing_date,
)
from summarizer.report.meaning.clauses import (
    attribution,
    condition,
    denied_reason,
    fixed_expression,
    inner_connective,
    obligatory_case,
    oblique_case,
    quoted_clause,
    shared_argument,
    unfinished_step,
)
from summarizer.report.meaning.modifiers import (
    coordination,
    formal_noun,
    negated_modifier,
    quantifier,
    restrictive_modifier,
)
from summarizer.report.meaning.phrases import Role
from summarizer.report.meaning.scope import Reading

Rule = Callable[[Reading, int], bool]
_CIRCUMSTANCE = (narrowing_scope, doubtful_scope, partial, departure)
_MODIFIER = (formal_noun, restrictive_modifier, partial, departure, quantifier, negated_modifier)
RULES: Mapping[Role, tuple[Rule, ...]] = {
    Role.ROOT: (),
    Role.TOPIC: (obligatory_case,),
    Role.SUBJECT: (obligatory_case,),
    Role.OBJECT: (obligatory_case,),
    Role.CASE: (oblique_case, *_CIRCUMSTANCE),
    Role.QUOTE: (quoted_clause,),
    Role.CONDITION: (condition,),
    Role.NOUN: (coordination, partial),
    Role.SOURCE: (attribution,),
    Role.CONNECTIVE: (inner_connective,),
    Role.OCCASION: (partial,),
    Role.TIME: (standing_date, date_as_complement, measured_circumstance),
    Role.SETTING: (*_CIRCUMSTANCE, manner_or_contrast, copula, measured_circumstance, shared_argument),
    Role.MEANS: (*_CIRCUMSTANCE, fixed_expression, shared_argument),
    Role.REASON: (denied_reason, shared_argument),
    Role.CHAIN: (unfinished_step, fixed_expression, negated_modifier, shared_argument),
    Role.CONTRAST: (unfinished_step, shared_argument),
    Role.GENITIVE: _MODIFIER,
    Role.RELATIVE: _MODIFIER,
    Role.ADVERB: (degree, narrowing_scope),
}


def tying_rule(reading: Reading, index: int) -> Rule | None:
    """The first rule that ties the phrase to its head; None if it may be cut."""
    for rule in RULES[reading.phrases[index].role]:
        if rule(reading, index):
            return rule
    return None
