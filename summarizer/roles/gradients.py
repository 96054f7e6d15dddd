"""The losses, and their gradients with respect to the weights: `network.py`, read backwards."""

import numpy as np
from scipy import sparse
from scipy.special import expit

from summarizer.roles.features import NEIGHBOURS, Floats, Inputs, Places
from summarizer.roles.mentions import Mentions
from summarizer.roles.network import Layer, Pass, Weights


def role_errors(odds: Floats, marked: Floats, starts: Places) -> Floats:
    """The gradient of two losses: each clause judged alone, and each text's best clause (or none) being marked."""
    owners = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(odds)))
    chances = np.exp(np.clip(odds, -30, 30))
    right = np.add.reduceat(chances * marked, starts)[owners]
    among_all = chances / (np.add.reduceat(chances, starts)[owners] + 1)
    errors: Floats = (expit(odds) - marked) / 2 + among_all - chances * marked / np.maximum(right, 1e-30)
    return errors


def deep_gradients(
    weights: Weights, inputs: Inputs, mentions: Mentions, done: Pass, hidden: Layer, by_role: Floats, by_term: Floats
) -> dict[str, Floats]:
    """`by_role` and `by_term` are the gradients of the loss with respect to the two kinds of log odds."""
    words, clauses, contexts = done.words, done.clauses.table, done.contexts.table
    found = {
        "terms": by_term @ hidden.table[:-1],
        "terms bias": by_term.sum(keepdims=True),
        "roles": contexts[:-1].T @ by_role,
        "own roles": clauses[:-1].T @ by_role,
        "roles bias": by_role.sum(axis=0),
    }

    def back(name: str, layer: Layer, by_output: Floats, *widths: int) -> list[Floats]:
        by_sum = by_output * (layer.table[:-1] > 0)
        found[name], found[f"{name} bias"] = layer.given.T @ by_sum, by_sum.sum(axis=0)
        return np.split(by_sum @ weights[name].T, np.cumsum(widths), axis=1)

    word, clause, context = words.shape[1], clauses.shape[1], contexts.shape[1]
    by_hidden = np.outer(by_term, weights["terms"])
    views, seen, _ = back("mention", hidden, by_hidden, mentions.views.shape[1] * word, context)
    by_context = by_role @ weights["roles"].T + _returned(seen, mentions.clauses, contexts)

    own, near, around, _ = back("context", done.contexts, by_context, clause, NEIGHBOURS * clause, 2 * clause)
    pooled = clauses.take(inputs.around, axis=0)
    around = around.reshape(-1, 2, 1, clause) * (pooled == pooled.max(axis=2, keepdims=True))
    by_clause = by_role @ weights["own roles"].T + own
    by_clause += _returned(near, inputs.neighbours, clauses) + _returned(around, inputs.around, clauses)

    best, slots = back("clause", done.clauses, by_clause, word)
    owners = np.repeat(np.arange(len(best)), np.diff(inputs.starts, append=len(words) - 1))
    by_word = best[owners] * (words[:-1] == np.maximum.reduceat(words[:-1], inputs.starts)[owners])
    by_word += _returned(slots, inputs.slots, words) + _returned(views, mentions.views, words)
    found["names"] = tally(inputs.words, len(weights["names"])) @ by_word
    found["names"][0] = 0
    return found


def _returned(by_copy: Floats, places: Places, table: Floats) -> Floats:
    """The gradient of the rows that were copied from `table` at `places`, summed for each row but its last."""
    summed: Floats = tally(places.reshape(-1, 1) % len(table), len(table)) @ by_copy.reshape(-1, table.shape[1])
    return summed[:-1]


def tally(places: Places, size: int) -> sparse.csc_array:
    """Column i has a 1 at each of `places[i]`."""
    bounds = np.arange(0, places.size + 1, places.shape[1])
    return sparse.csc_array((np.ones(places.size, np.float32), places.ravel(), bounds), (size, len(places)))
