"""Another role model in place of the bundled one, for measuring on what it has not learned from."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from summarizer.roles import lesson
from summarizer.roles.examples import Example
from summarizer.roles.training import Regime, fit
from summarizer.text.tokens import tokenizer_for


@contextmanager
def trained_on(examples: Sequence[Example]) -> Iterator[None]:
    with TemporaryDirectory() as folder, patch.object(lesson, "NETWORK_FILE", Path(folder, "roles.npz")):
        fit(examples, tokenizer_for(), Regime()).save(lesson.NETWORK_FILE)
        lesson.bundled_network.cache_clear()
        try:
            yield
        finally:
            lesson.bundled_network.cache_clear()
