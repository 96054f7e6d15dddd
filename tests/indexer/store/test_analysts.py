"""Analysis on several cores gives what one core gives."""

import os
import signal
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from indexer.store import analysts as module
from indexer.store.analysts import Analysts
from indexer.store.lessons import Analyser
from indexer.store.queries import Selection
from indexer.store.sqlite import SqliteStore
from summarizer.document import Document
from summarizer.text.tokens import tokenizer_for
from tests.support.cli import MATOME
from tests.support.workers import Process, alive, until

DOCUMENTS = [Document(f"r{n}", f"{n}号機の面粗度が悪化したため、砥石を交換した。") for n in range(200)]
ANALYSER = Analyser(tokenizer_for(("面粗度",)))


@pytest.fixture
def analysts(monkeypatch):
    monkeypatch.setattr(module, "usable_cores", lambda: 3)
    with closing(Analysts()) as analysts:
        yield analysts


def children():
    return {each for each in psutil.Process().children() if alive(each)}


def test_what_children_have_analysed_is_served_for_the_same_text_and_dictionary_alone(analysts, monkeypatch):
    edited, plain, before = replace(DOCUMENTS[0], body="異音がした。"), Analyser(tokenizer_for()), children()
    analyse = analysts.begin(ANALYSER, DOCUMENTS)
    until(lambda: all(share.by_child.done() for share in analysts._shares))
    assert analyse(edited) == ANALYSER([edited])[0]
    assert analysts.begin(plain, [])(DOCUMENTS[0]) == plain([DOCUMENTS[0]])[0] != ANALYSER([DOCUMENTS[0]])[0]
    expected = ANALYSER(DOCUMENTS)
    monkeypatch.setattr(Analyser, "__call__", lambda *_: pytest.fail("It was analysed here."))
    assert list(map(analyse, DOCUMENTS)) == expected
    analysts.close()
    assert children() == before


def test_children_that_die_lose_nothing(analysts):
    before = children()
    analyse = analysts.begin(ANALYSER, DOCUMENTS)
    for child in until(lambda: children() - before):
        child.kill()
    assert list(map(analyse, DOCUMENTS)) == ANALYSER(DOCUMENTS)


def test_a_few_documents_start_no_process(analysts):
    before = children()
    assert analysts.begin(ANALYSER, DOCUMENTS[:50])(DOCUMENTS[0]) == ANALYSER([DOCUMENTS[0]])[0]
    assert children() == before


@pytest.mark.full
def test_ctrl_c_ends_an_index_quietly_with_its_children_and_keeps_what_was_stored(tmp_path):
    (corpus := tmp_path / "a.csv").write_text(
        "id,本文\n" + "".join(f"r{n},{n}号機が止まった。\n" for n in range(50_000))
    )
    environment = os.environ | {"MATOME_STORE": str(path := tmp_path / "a.db")}
    with (
        closing(SqliteStore(path)) as store,
        Process([*MATOME, "index", corpus], tmp_path / "a", env=environment) as run,
    ):
        stored = until(lambda: (count := store.tally(Selection()).count) >= 1000 and count)
        started = psutil.Process(run.pid).children()
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(60) == 130 and "Traceback" not in run.log
        assert len(started) == min(module.usable_cores() - 1, module.MAX_CHILDREN) and not any(map(alive, started))
        assert stored <= store.tally(Selection()).count < 50_000
