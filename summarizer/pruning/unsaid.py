"""Who did what: the log odds that an earlier noun is the subject that a verb leaves unsaid.

In 木が倒れ、作業者に当たり、搬送された the tree is the second verb's, and not the third's. The model is learned from
labelled sentences (`python -m training.build`).
"""

from summarizer.pruning.forms import LINKS, SUBJECTS, Kind
from summarizer.pruning.lexicon import lexicon
from summarizer.pruning.sentence import Parsed
from summarizer.pruning.signs import Sign, SignModel

WHO = SignModel("subjects.json")
HARDLY, POSSIBLY = -3.5, -1.5


def subject_odds(parsed: Parsed, noun: int, verb: int) -> float:
    if (odds := parsed.subject_odds.get((noun, verb))) is None:
        odds = parsed.subject_odds[noun, verb] = WHO.log_odds(subject_signs(parsed, noun, verb))
    return odds


def subject_signs(parsed: Parsed, noun: int, verb: int) -> tuple[Sign, ...]:
    forms = parsed.forms
    form, own, later = forms[noun], forms[parsed.heads[noun]], forms[verb]
    what = form.kind * 2 + form.person
    clauses = rivals = passives = 0
    link, has_object = own, False
    for each in forms[noun + 1 : verb]:
        if each.kind in LINKS:
            clauses, passives, link, has_object = clauses + 1, passives | each.passive, each, False
        elif each.kind in SUBJECTS:
            rivals |= 1 << each.person
        elif each.kind == Kind.OBJECT:
            has_object = True
    acts = later.key in lexicon().transitive
    return (
        ("whose verb", form.person, later.key, later.passive),
        ("rivals", what, rivals, parsed.heads[noun] >= verb),
        ("clauses", what, min(clauses, 4), rivals > 0),
        ("noun", form.kind, form.key.lstrip("-")),
        ("pause", what, form.comma),
        ("own", what, own.kind, own.comma, own.passive),
        ("own verb", what, own.key),
        ("link verb", what, link.key),
        ("voice", what, later.passive, passives, acts, has_object),
        ("senses", form.sense, later.sense, later.passive),
        ("verb senses", what, own.sense, later.sense),
    )
