from io import BytesIO

import numpy as np
import pytest
from scipy.special import expit

from summarizer.roles import texts
from summarizer.roles.batches import batch_of, joined
from summarizer.roles.examples import Example, Mark
from summarizer.roles.labels import Role
from summarizer.roles.lesson import bundled_network
from summarizer.roles.linear import fit_wide
from summarizer.roles.network import Network, role_pass, term_pass
from summarizer.roles.reading import read_roles
from summarizer.roles.texts import read_text
from summarizer.roles.training import batch_gradients
from summarizer.text.tokens import tokenizer_for

EXAMPLES = [
    Example(
        "点検していたところ、弁が割れ、水が漏れた。弁を替えた。", (Mark(Role.EVENT, 10, 20), Mark(Role.ACTION, 21, 26))
    ),
    Example("軸が摩耗したため、異音が出た。", (Mark(Role.CAUSE, 0, 8), Mark(Role.EVENT, 9, 14))),
]


def batch():
    describer, tokenizer = bundled_network().describer, tokenizer_for()
    return [batch_of(each, read_text(each.body, tokenizer), describer, tokenizer) for each in EXAMPLES]


def plain_loss(weights, singles):
    """The losses as their definitions give them, one text and one role at a time."""
    total = 0.0
    for single in singles:
        done = role_pass(weights, single.inputs)
        for role in Role:
            own, marked = done.deep[:, role].astype(float), single.marked[:, role]
            alone = np.logaddexp(0, own).sum() - own @ marked
            together = np.log(np.exp(own).sum() + 1) - np.log(np.exp(own) @ marked if marked.any() else 1)
            total += single.role_weights[0, role] * (alone / 2 + together)
        chances = expit(term_pass(weights, done, single.mentions)[1].astype(float))
        total -= single.term_weights @ (single.wanted * np.log(chances) + (1 - single.wanted) * np.log(1 - chances))
    return total


@pytest.mark.parametrize("name", sorted(bundled_network().weights.keys() - {"cues", "traits"}))
def test_each_gradient_is_the_slope_of_the_loss(name):
    singles, random = batch(), np.random.default_rng(0)
    # Noise breaks the ties that rounded weights have, where a maximum has no slope.
    weights = {
        key: each + random.normal(0, 0.003, each.shape).astype(np.float32) * (each != 0)
        for key, each in bundled_network().weights.items()
    }
    slope = batch_gradients(weights, joined(singles))[name]
    step = slope / np.linalg.norm(slope) * 0.003
    up, down = (plain_loss(weights | {name: weights[name] + sign * step}, singles) for sign in (1, -1))
    assert (up - down) / 2 == pytest.approx(float((slope * step).sum()), rel=0.05)


def test_a_saved_network_is_plain_arrays_and_reads_alike():
    bundled_network().save(file := BytesIO())
    file.seek(0)
    inputs = batch()[0].inputs
    assert np.allclose(
        role_pass(Network.load(file).weights, inputs).odds, role_pass(bundled_network().weights, inputs).odds
    )


def test_a_text_that_is_read_in_blocks_has_the_same_event(monkeypatch):
    text = read_text(
        "計器の指示値を記録した。" * 9 + "配管が破裂し、床が水浸しになった。" + "記録を保管した。" * 9, tokenizer_for()
    )
    whole = read_roles([text])[0].parts[Role.EVENT][0]
    monkeypatch.setattr(texts, "BLOCK_CLAUSES", 7)
    assert len(list(text.blocks())) == 3
    assert read_roles([text])[0].parts[Role.EVENT][0] in (9, 10)
    assert whole in (9, 10)


def test_the_wide_half_fits_its_marks_and_moves_no_name_that_it_has_not_seen():
    weights, whole = bundled_network().weights, joined(batch())
    contrary = whole._replace(marked=np.roll(whole.marked, 1, axis=0), role_weights=whole.role_weights * 200)
    fitted = fit_wide(weights, contrary, place_of_a_cause=0.3)
    assert np.array_equal(role_pass({**weights, **fitted}, whole.inputs).wide > 0, contrary.marked > 0)
    moved = np.flatnonzero((fitted["cues"] != weights["cues"]).any(axis=1))
    assert set(moved) == {*whole.inputs.words.flat, *whole.inputs.cues.flat} - {0}


def test_a_text_reads_alike_whatever_comes_before_it_in_a_batch():
    first, second = (read_text(each.body.rstrip("。"), tokenizer_for()) for each in EXAMPLES)
    assert np.allclose(read_roles([first, second])[1].odds, read_roles([second])[0].odds, atol=1e-4)
