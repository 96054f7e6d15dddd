"""Which clauses tell each part of a report, if it has that part at all."""

from math import inf

from summarizer.roles.features import Floats
from summarizer.roles.labels import Role

# The log odds that a role's best clause must reach. Lower bars find more causes, and call more things a cause
# that are none.
LEAST = {Role.EVENT: -4.0, Role.HARM: -1.0, Role.CAUSE: -1.5, Role.ACTION: -1.0, Role.PREVENTION: -1.0}
_WITHOUT_A_TROUBLE = 1.0
_LEAST_FOR_A_FURTHER_CLAUSE = -0.5
_CLOSE = 1.0  # a runner-up this near to the best clause may as well be the right one
_FAR = 5.0
_MOST_CLAUSES = 3
# A trouble that is not sure must outweigh the text's best main point by this much.
_SURE_TROUBLE, _TROUBLE_LEAD = 1.0, 1.0
_CAUSE_LAG = 1.5  # a sure cause shows that there is a trouble, however that is worded
_REMEDY_LEAD = 1.25  # a clause that is so much more like a remedy is no event, however bare the text
_ROLES = tuple(Role)

Parts = dict[Role, list[int]]


def told_parts(odds: Floats) -> Parts:
    """For each role that the text has, its clauses, the best first. A text has an event or a point, never both."""
    parts: Parts = {}
    if not len(odds):
        return parts
    columns: list[list[float]] = odds.T.tolist()
    columns[Role.EVENT] = [
        -inf if max(action, prevention) > max(event, -1) + _REMEDY_LEAD else event
        for event, _, _, action, prevention, _ in odds.tolist()
    ]
    actions, preventions = columns[Role.ACTION], columns[Role.PREVENTION]
    for at, (action, prevention) in enumerate(zip(actions, preventions, strict=True)):  # a clause is one or the other
        (preventions if action >= prevention else actions)[at] = -inf
    for at, event in enumerate(columns[Role.EVENT]):  # in 焼き付いて停止した nobody stopped it
        if event > max(actions[at], 0) + _CLOSE:
            actions[at] = -inf
    best = list(map(max, columns))
    trouble = max(best[Role.EVENT], best[Role.HARM], best[Role.CAUSE] - _CAUSE_LAG)
    has_trouble = trouble > min(_SURE_TROUBLE, max(LEAST[Role.EVENT], best[Role.POINT] + _TROUBLE_LEAD))
    for role, column, top in zip(_ROLES, columns, best, strict=True):
        if role is Role.EVENT or role is Role.POINT:
            is_told = has_trouble == (role is Role.EVENT) and top > -inf
        else:
            is_told = top > (LEAST[role] if has_trouble else _WITHOUT_A_TROUBLE)
        if is_told:
            least = max(min(_LEAST_FOR_A_FURTHER_CLAUSE, top - _CLOSE), LEAST.get(role, 0), top - _FAR)
            told = [at for at, each in enumerate(column) if each > least or each == top]
            if role is Role.EVENT:  # a step towards the cause is not the trouble told again
                told = [at for at in told if column[at] == top or column[at] + _CLOSE > columns[Role.CAUSE][at]]
            parts[role] = sorted(told, key=column.__getitem__, reverse=True)[:_MOST_CLAUSES]
    return parts
