import pytest

from indexer.documents import delete_documents
from indexer.store.queries import Filters
from indexer.store.records import Amend, Put
from indexer.topics import current_topics, remove_topic, stored_topic, sweep_copies
from summarizer.document import Document
from summarizer.errors import InputError
from tests.support.stores import put, record
from worker.jobs.states import read_job
from worker.jobs.topics import ask_update, renew_topic, save_topic
from worker.search.hits import summarize_found
from worker.search.show import show

BODIES = {"a": "東町の断水は三千戸に及んだ。", "b": "東町の断水で給水車が出た。", "other": "高校野球の決勝があった。"}


@pytest.fixture
def topic(store):
    put(store, **BODIES)
    saved = save_topic(store, "断水", Filters())
    assert renew_topic(store, saved.id)
    return stored_topic(store, saved.id)


def copies(store, id_):
    return [copy.summary.text for copy in record(store, id_).topic_copies]


def shown(store, id_):
    return [each["text"] for each in show(store, id_).to_json()["topic_summaries"]]


def test_each_document_of_a_topic_gets_its_summary(store, topic):
    assert "三千戸" in topic.summary.text
    assert copies(store, "a") == copies(store, "b") == shown(store, "b") == [topic.summary.text]
    assert copies(store, "other") == shown(store, "other") == []


def test_a_topic_whose_documents_are_the_same_is_not_written_again(store, topic):
    before = store.get(list(BODIES)), store.note(topic.key)
    save_topic(store, " 断水 ", Filters())
    assert not renew_topic(store, topic.id)
    sweep_copies(store)
    assert (store.get(list(BODIES)), store.note(topic.key)) == before


def test_a_new_document_renews_the_topic(store, topic):
    put(store, c="東町の断水は夜に解消した。")
    assert renew_topic(store, topic.id)
    assert copies(store, "a") == copies(store, "c") != [topic.summary.text]


@pytest.mark.parametrize(
    "event",
    [lambda store: put(store, a="東町の断水は二百戸に及んだ。"), lambda store: list(delete_documents(store, ["a"]))],
    ids=["edit", "delete"],
)
def test_text_that_changed_or_went_is_cleared_everywhere_at_once(store, topic, event):
    event(store)
    assert copies(store, "b") == shown(store, "b") == []
    assert "三千戸" not in str(store.note(topic.key).value)
    assert renew_topic(store, topic.id)
    assert "三千戸" not in copies(store, "b")[0]


def test_a_writer_that_died_before_clearing_shows_no_old_text(store, topic):
    store.write([Put(Document("a", "東町の断水は二百戸に及んだ。"), "test", record(store, "a").version)])
    assert copies(store, "b") == [topic.summary.text]
    assert shown(store, "b") == []
    assert [each.summary for each in current_topics(store)] == [None]


def test_a_document_deleted_while_the_topic_is_summarized_is_not_quoted(store):
    put(store, **BODIES)
    saved = save_topic(store, "断水", Filters())
    renew_topic(store, saved.id, lambda *given: list(delete_documents(store, ["a"])) and summarize_found(*given))
    assert (copies(store, "b"), stored_topic(store, saved.id).summary) == ([], None)


def test_the_sweep_mends_stray_and_missing_copies(store, topic):
    a, other = record(store, "a"), record(store, "other")
    store.write([Amend("a", a.version, a.progress, ())])
    sweep_copies(store)
    assert copies(store, "a") == [topic.summary.text]
    store.write([Amend("other", other.version, other.progress, a.topic_copies)])
    sweep_copies(store)
    assert copies(store, "other") == []
    store.delete_note(topic.key)
    sweep_copies(store)
    assert store.topic_tags() == {}


def test_removing_one_topic_leaves_the_other(store, topic):
    second = save_topic(store, "給水車", Filters())
    renew_topic(store, second.id)
    remove_topic(store, topic)
    assert (copies(store, "a"), copies(store, "b")) == ([], [BODIES["b"]])
    assert not renew_topic(store, topic.id)


def test_a_failure_is_recorded_and_tried_again(sqlite_store):
    put(sqlite_store, **BODIES)
    saved = save_topic(sqlite_store, "断水", Filters())
    assert not renew_topic(sqlite_store, saved.id, lambda *_: 1 / 0)
    assert "ZeroDivisionError" in stored_topic(sqlite_store, saved.id).failure
    assert renew_topic(sqlite_store, saved.id)
    assert stored_topic(sqlite_store, saved.id).failure is None


def test_a_query_with_no_word_cannot_be_saved(sqlite_store):
    with pytest.raises(InputError, match="needs a word"):
        save_topic(sqlite_store, "の", Filters())


def test_an_update_is_pending_until_a_renewal_that_began_after_it(sqlite_store):
    put(sqlite_store, a="弁を交換した。")
    topic = save_topic(sqlite_store, "弁", Filters())

    def asked_meanwhile(found, options):
        ask_update(sqlite_store, topic.id)
        return summarize_found(found, options)

    ask_update(sqlite_store, topic.id)
    assert renew_topic(sqlite_store, topic.id, asked_meanwhile)
    assert read_job(sqlite_store, "topic", topic.id).state == "pending"
    assert not renew_topic(sqlite_store, topic.id)
    assert read_job(sqlite_store, "topic", topic.id).state == "done"
