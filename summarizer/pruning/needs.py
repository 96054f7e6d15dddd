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
    above = parsed.heads[at]
    form, head = parsed.forms[at], parsed.forms[above]
    text = form.text
    kind, group = -form.kind if form.comma else form.kind, 0 if form.kind in LINKS else form.kind
    return (
        ("word", kind, form.key),
        ("sense", kind, form.sense),
        ("ends", kind, text[-1]),
        ("ending", kind, text[-3:]),
        ("under", form.kind, head.kind),
        ("under sense", group, head.sense),
        ("under length", group, len(head.text[:9])),
        ("under is", group, head.named, head.formal, head.predicate, head.passive),
        ("stage", kind, parsed.long, parsed.stage(at), parsed.stage(above)),
        ("reach", kind, min(above - at, 4)),
    )
