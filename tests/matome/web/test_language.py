import re
from pathlib import Path
from string import Formatter

import pytest

import matome.web
from matome.web.language import JAPANESE, Language, choose_language
from summarizer.report import reasons as report_reasons
from summarizer.topic import reasons as topic_reasons
from worker.jobs.reports import KEEPS_CRASHING
from worker.search.hits import NO_HITS

WEB = Path(matome.web.__file__).parent


@pytest.mark.parametrize(
    ("asked", "header", "code"),
    [
        (None, "ja,en-US;q=0.9,en;q=0.8", "ja"),
        (None, "en-GB,ja;q=0.5", "en"),
        (None, "de, en;q=0.4, ja-JP;q=0.7", "ja"),
        (None, "ja;q=0, fr", "en"),
        (None, "", "ja"),
        ("en", "ja", "en"),
        ("xx", "ja", "ja"),
    ],
)
def test_the_address_then_the_browser_chooses(asked, header, code):
    assert choose_language(asked, header).code == code


def test_every_phrase_has_its_japanese():
    source = "".join(file.read_text(encoding="utf-8") for file in (*WEB.glob("templates/*"), WEB / "language.py"))
    phrases = re.findall(r'(?:\b_\(|\.say\(|\.count\("[^"]+", )"([^"]+)"', source)
    assert len(phrases) > 100 and set(phrases) <= set(JAPANESE)


def test_a_translation_keeps_its_placeholders():
    def names(phrase):
        return {name for _, name, _, _ in Formatter().parse(phrase) if name}

    assert [english for english, japanese in JAPANESE.items() if names(english) != names(japanese)] == []


def test_every_reason_reads_in_japanese():
    reasons = [
        value for module in (report_reasons, topic_reasons) for name, value in vars(module).items() if name.isupper()
    ]
    for reason in (*reasons, NO_HITS, KEEPS_CRASHING, " ".join(reasons)):
        assert not re.search("[a-z]{3}", Language("ja").message(reason)), reason
        assert Language("en").message(reason) == reason


def test_an_unknown_message_is_kept():
    assert Language("ja").message("KeyError: '{x}'") == "KeyError: '{x}'"
