"""Which clauses tell each part of a report, if it has that part at all."""

from summarizer.roles.features import Floats
from summarizer.roles.labels import Role

# The log odds that a role's best clause must reach. The bar is low: a reader sees at once that a line is beside the
# point, and never sees what a missing line would have said.
_LEAST = {Role.EVENT: -4.0, Role.HARM: -1.0, Role.CAUSE: -2.5, Role.ACTION: -1.0, Role.PREVENTION: -1.0}
_WITHOUT_A_TROUBLE = 1.0
_LEAST_FOR_A_FURTHER_CLAUSE = -0.5
_MOST_CLAUSES = 3
# By how much a main point must outweigh the event before a text is taken to tell of no trouble.
_POINT_LEAD = 1.0

Parts = dict[Role, list[int]]


def told_parts(odds: Floats) -> Parts:
    """For each role that the text has, its clauses, the best first. A text has an event or a point, never both."""
    parts: Parts = {}
    if not len(odds):
        return parts
    ranked, columns = (-odds.T).argsort(kind="stable")[:, :_MOST_CLAUSES].tolist(), odds.T.tolist()
    best = [column[order[0]] for column, order in zip(columns, ranked, strict=True)]
    trouble = max(best[Role.EVENT], best[Role.HARM])
    has_trouble = trouble > max(_LEAST[Role.EVENT], best[Role.POINT] - _POINT_LEAD)
    for role, column, (first, *others) in zip(Role, columns, ranked, strict=True):
        if role in (Role.EVENT, Role.POINT):
            is_told = has_trouble == (role is Role.EVENT)
        else:
            is_told = column[first] > (_LEAST[role] if has_trouble else _WITHOUT_A_TROUBLE)
        if is_told:
            parts[role] = [first, *[other for other in others if column[other] > _LEAST_FOR_A_FURTHER_CLAUSE]]
    return parts
