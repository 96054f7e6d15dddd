import ast
import pickle
import re
import runpy
from pathlib import Path
from string import Formatter

import pytest

import matome.web
from indexer.store.queries import Filters
from indexer.topics import stored_topic
from matome.language import JAPANESE, Language, choose_language
from summarizer.errors import InputError, Message
from tests.support.stores import put, record
from worker.jobs import failures
from worker.jobs.reports import KEEPS_CRASHING, summarize_reports
from worker.jobs.topics import TOPIC_KEEPS_CRASHING, fail_topic, save_topic
from worker.search.hits import NO_HITS

WEB = Path(matome.web.__file__).parent
ROOT = WEB.parents[1]
SHOWN_ON_PAGES = (
    "matome/web/**/*.py",
    "matome/handouts/*.py",
    "worker/search/**/*.py",
    "worker/jobs/**/*.py",
    "indexer/store/queries.py",
    "summarizer/query/*.py",
)
NEVER_SHOWN = ("api.py", "schemas.py", "server.py", "settings.py")  # They speak to programs and to the operator.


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
    source = "".join(file.read_text(encoding="utf-8") for file in (*WEB.glob("templates/*"), *WEB.parent.rglob("*.py")))
    phrases = re.findall(r'(?:\b_\(|\.say\(|\.count\("[^"]+", )"([^"]+)"', source)
    assert len(phrases) > 100 and set(phrases) <= set(JAPANESE)


def names(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase) if name}


def test_a_translation_keeps_its_placeholders():
    assert [english for english, japanese in JAPANESE.items() if names(english) != names(japanese)] == []


def keys_in(file):
    """The first argument of each message and input error, and the second of each refusal."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        name = getattr(getattr(node, "func", None), "id", None)
        if name in ("Message", "InputError", "LimitError", "Refusal"):
            yield node.args[name == "Refusal"], {keyword.arg for keyword in node.keywords}


def test_every_error_that_a_page_can_show_has_a_key_and_its_japanese():
    files = {file for pattern in SHOWN_ON_PAGES for file in ROOT.glob(pattern)} - {WEB / name for name in NEVER_SHOWN}
    found = [(file, key, values) for file in sorted(files) for key, values in keys_in(file)]
    faults = [
        f"{file.relative_to(ROOT)}:{key.lineno} {ast.unparse(key)}"
        for file, key, values in found
        if not isinstance(key, ast.Attribute | ast.Name)  # a message that is handed on
        and not (isinstance(key, ast.Constant) and key.value in JAPANESE and names(key.value) == values)
    ]
    assert len(found) > 40
    assert faults == [], "Give each a plain string with {placeholders}, its values by name, and a line in ja.toml."


def test_every_reason_reads_in_japanese():
    modules = [runpy.run_path(file) for file in ROOT.glob("summarizer/**/reasons.py")]
    reasons = [value for module in modules for name, value in module.items() if name.isupper()]
    assert len(reasons) >= 9
    for reason in (*reasons, NO_HITS, KEEPS_CRASHING, TOPIC_KEEPS_CRASHING):
        assert not re.search("[a-z]{3}", Language("ja").message(reason)), reason
        assert Language("en").message(reason) == reason


def test_a_value_is_translated_only_if_it_is_a_message():
    error = InputError(
        "{what} must be at least {least}, not {value}.", what=Message("A query's length"), least=1, value="Search"
    )
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert str(each) == "A query's length must be at least 1, not Search."
        assert Language("ja").message(each.message) == "検索語の文字数は1以上にしてください（今回はSearch）。"


def test_a_stored_failure_reads_in_both_languages(store):
    def fail(*_):
        raise KeyError("{x}")

    put(store, a="弁を交換した。")
    summarize_reports(store, ["a"], summarize=fail)
    topic = save_topic(store, "弁", Filters())
    fail_topic(store, topic.id, failures.raised(KeyError("{x}")))
    for failure in (record(store, "a").progress.failure, stored_topic(store, topic.id).failure):
        assert Language("en").message(failure) == "KeyError: '{x}'"
        assert Language("ja").message(failure) == "処理中にエラーが起きました（KeyError: '{x}'）。"


def test_an_unknown_message_is_kept():
    assert Language("ja").message("KeyError: '{x}'") == "KeyError: '{x}'"
