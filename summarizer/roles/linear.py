"""The network's wide half: a logistic regression for each role, which judges each clause alone."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from summarizer.roles.batches import Batch
from summarizer.roles.features import NEIGHBOURS, Floats
from summarizer.roles.gradients import tally
from summarizer.roles.labels import Role
from summarizer.roles.network import BAG, Weights

_STEPS = 80
# How far each kind of weight is expected to move.
_CUE, _WORD, _CONTEXT = 0.45, 0.9, 0.3


def fit_wide(start: Weights, batch: Batch, place_of_a_cause: float) -> dict[str, Floats]:
    """The likeliest weights, under a normal prior around those of `start`."""
    inputs, size = batch.inputs, len(start["cues"])
    bounds = np.append(inputs.starts, len(inputs.words))
    clauses = sparse.csr_array((np.full(bounds[-1], BAG, np.float32), np.arange(bounds[-1]), bounds))
    seen = sparse.hstack([clauses @ tally(inputs.words, size).T + tally(inputs.cues, size).T, inputs.traits], "csr")
    origin = np.vstack([start["cues"], start["traits"]])
    spreads = np.full(origin.shape, _CUE, np.float32)
    spreads[inputs.words] = _WORD
    context = np.where(np.arange(len(Role)) == Role.CAUSE, place_of_a_cause, _CONTEXT)
    spreads[inputs.cues[:, -NEIGHBOURS:]] = spreads[size:] = context
    spreads[0] = 0
    # The search goes in steps that are shorter for a common name, or it would need many more.
    steps = (1 + 0.05 * spreads**2 * seen.power(2).sum(0)[:, None]) ** -0.5

    def moves(flat: NDArray[np.float64]) -> Floats:
        return np.asarray(flat.reshape(origin.shape) * steps, np.float32)

    def objective(flat: NDArray[np.float64]) -> tuple[float, Floats]:
        odds = seen @ (origin + (moved := moves(flat)) * spreads)
        loss = ((np.logaddexp(0, odds) - odds * batch.marked) * batch.role_weights).sum(dtype=float)
        slope = seen.T @ ((expit(odds) - batch.marked) * batch.role_weights) * spreads + moved
        return loss + (moved**2).sum(dtype=float) / 2, (slope * steps).ravel()

    found = minimize(objective, np.zeros(origin.size), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    fitted = origin + moves(found.x) * spreads
    return {"cues": fitted[:size], "traits": fitted[size:]}
