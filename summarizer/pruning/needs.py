"""How much a phrase is needed: the log odds that a summary which has its head has it too.

A linear model, learned from summaries that were made by deleting (`python -m training.build`).
"""

from summarizer.pruning.forms import LINKS
from summarizer.pruning.sentence import Parsed
from summarizer.pruning.signs import Sign, SignModel

NEEDS = SignModel("needs.json")


def need_of(parsed: Parsed, at: int) -> float:
    if (need := parsed.needs.get(at)) is None:
        need = parsed.needs[at] = NEEDS.log_odds(signs_of(parsed, at))
    return need


def signs_of(parsed: Parsed, at: int) -> tuple[Sign, ...]:
    """Of the phrase itself, of its head, and of its place in the sentence."""
    forms, above, under = parsed.forms, parsed.heads[at], parsed.children[at]
    form, head = forms[at], forms[above]
    text, key = form.text, form.key
    kind, group = -form.kind if form.comma else form.kind, 0 if form.kind in LINKS else form.kind
    return (
        ("word", key),
        ("word", kind, key),
        ("ends", kind, text[-1]),
        ("ending", kind, text[-3:]),
        ("opens", group, text[:2]),
        ("kanji", group, key[-1]),
        ("is", group, form.named, form.person, form.passive, not text.isalpha()),
        ("under", form.kind, head.kind),
        ("under word", group, head.key),
        ("under word", group, text[-1], head.key),
        ("under opens", group, head.text[:2]),
        ("under ends", group, head.text[-2:]),
        ("under kanji", group, head.key[-1]),
        ("under length", group, len(head.text[:9])),
        ("under is", group, head.named, head.formal, head.predicate, head.passive),
        ("long", kind, parsed.long),
        ("stage", kind, parsed.stage(at), parsed.stage(above)),
        ("reach", kind, min(above - at, 4)),
        ("size", kind, parsed.size(at).bit_length()),
        ("nearest", kind, (forms[under[-1]] if under else form).kind),
        ("next", kind, forms[at + 1].kind),
    )
