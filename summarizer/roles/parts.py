"""Which clauses tell each part of a report, if it has that part at all."""

import numpy as np

from summarizer.roles.features import Floats
from summarizer.roles.labels import Role

# The log odds that a role's best clause must reach. Lower bars find more causes, and call more things a cause
# that are none.
_LEAST = {Role.EVENT: -4.0, Role.HARM: -1.0, Role.CAUSE: -1.2, Role.ACTION: -1.0, Role.PREVENTION: -1.0}
_WITHOUT_A_TROUBLE = 1.0
_LEAST_FOR_A_FURTHER_CLAUSE = -0.5
_CLOSE = 1.0  # a runner-up this near to the best clause may as well be the right one
_FAR = 5.0
_MOST_CLAUSES = 3
# A trouble that is not sure must outweigh the text's best main point by this much.
_SURE_TROUBLE, _TROUBLE_LEAD = 1.0, 1.0
_REMEDY_LEAD = 2.5  # a clause that is so much more like a remedy is no event, however bare the text

Parts = dict[Role, list[int]]


def told_parts(odds: Floats) -> Parts:
    """For each role that the text has, its clauses, the best first. A text has an event or a point, never both."""
    parts: Parts = {}
    if not len(odds):
        return parts
    odds = odds.copy()
    remedy = odds[:, Role.ACTION : Role.POINT].max(axis=1)
    odds[remedy > np.maximum(odds[:, Role.EVENT], -1) + _REMEDY_LEAD, Role.EVENT] = -np.inf
    ranked, columns = (-odds.T).argsort(kind="stable")[:, :_MOST_CLAUSES].tolist(), odds.T.tolist()
    best = [column[order[0]] for column, order in zip(columns, ranked, strict=True)]
    trouble = max(best[Role.EVENT], best[Role.HARM])
    has_trouble = trouble > min(_SURE_TROUBLE, max(_LEAST[Role.EVENT], best[Role.POINT] + _TROUBLE_LEAD))
    for role, column, (first, *others) in zip(Role, columns, ranked, strict=True):
        if role in (Role.EVENT, Role.POINT):
            is_told = has_trouble == (role is Role.EVENT) and column[first] > -np.inf
        else:
            is_told = column[first] > (_LEAST[role] if has_trouble else _WITHOUT_A_TROUBLE)
        if is_told:
            least = max(
                min(_LEAST_FOR_A_FURTHER_CLAUSE, column[first] - _CLOSE), _LEAST.get(role, 0), column[first] - _FAR
            )
            parts[role] = [first, *[other for other in others if column[other] > least]]
    return parts
