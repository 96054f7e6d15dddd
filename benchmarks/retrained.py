"""Other models in place of the bundled ones, for measuring on what they have not learned from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from summarizer.roles import lesson
from summarizer.roles.examples import Example
from summarizer.roles.training import Regime, fit
from summarizer.text.tokens import tokenizer_for
from summarizer.topic import default
from training.topic_build import DESIGNS
from training.topic_fit import fit_scoring
from training.topic_sets import Topic


@contextmanager
def trained_on(examples: Sequence[Example]) -> Iterator[None]:
    with TemporaryDirectory() as folder, patch.object(lesson, "NETWORK_FILE", Path(folder, "roles.npz")):
        fit(examples, tokenizer_for(), Regime()).save(lesson.NETWORK_FILE)
        lesson.bundled_network.cache_clear()
        try:
            yield
        finally:
            lesson.bundled_network.cache_clear()


@contextmanager
def fitted_on(genres: Iterable[Sequence[Topic]]) -> Iterator[None]:
    scoring = fit_scoring(genres, DESIGNS[-1])
    with patch.object(default, "bundled_scoring", lambda: scoring):
        yield
