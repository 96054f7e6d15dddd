"""Saved topics, jobs and the status page, in real Chromium."""

import re
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from indexer.store.queries import Filters
from indexer.topics import stored_topics
from summarizer.errors import Message
from tests.support.cli import matome_json
from tests.support.stores import put
from tests.support.web import serve_in_thread
from tests.support.workers import hold, release, until
from worker.jobs.topics import fail_topic, renew_topic, save_topic
from worker.queue.sending import open_queue

TOPIC_PAGE = re.compile(r"/topics/\w+$")


def test_a_topic_is_saved_and_neither_changed_nor_removed_unasked(visit, each_client, store):
    put(store, r1="主軸のベアリングを交換した。")
    page = visit(each_client, "/?q=主軸&max_chars=600", locale="en-US", java_script_enabled=False)

    def press(name):
        page.locator(".button").get_by_text(name, exact=True).click()

    press("Save this topic")
    page.wait_for_url(TOPIC_PAGE)
    for answer, length in (("Keep it", 600), ("Change it to 300", 300)):
        page.goto("/?q=主軸")
        press("Save this topic")
        expect(page.get_by_role("alert")).to_contain_text("already saved, with a summary of up to 600 characters")
        press(answer)
        page.wait_for_url(TOPIC_PAGE)
        expect(page.locator("h1 + .facts")).to_contain_text(f"Up to {length} characters")

    page.locator(".summary .citation").click()
    page.locator("aside").get_by_role("link", name="主軸", exact=True).click()
    press("Remove this topic")
    press("Keep it")
    press("Remove this topic")
    expect(page.locator("h1")).to_have_text("Remove this topic?")
    assert stored_topics(store)
    press("Remove")
    expect(page.get_by_text("None yet")).to_be_visible()


def test_with_a_broker_a_job_says_where_it_is_and_ends_with_the_new_summary(
    visit, sqlite_store, own_redis, start_worker
):
    put(sqlite_store, old="弁を交換した。")
    topic = save_topic(sqlite_store, "弁", Filters())
    renew_topic(sqlite_store, topic.id)
    put(sqlite_store, new="弁から油が漏れた。")
    queue = open_queue(sqlite_store)
    with serve_in_thread(sqlite_store, queue) as client:
        page = visit(client, f"/topics/{topic.id}", locale="en-US")
        page.get_by_role("button", name="Update now").click()
        expect(page.get_by_text("No worker is running")).to_be_visible()
        until(lambda: queue.status().awaited)
        page.goto(f"/topics/{topic.id}")
        expect(page.get_by_text("This is the earlier summary.")).to_be_visible()
        assert client.get(f"/api/jobs/topic/{topic.id}").json()["status"] == "pending"

        own_redis.client.flushall()  # A job that the broker lost is sent again.
        page.goto(f"/jobs/topic?id={topic.id}")
        expect(page.locator("h1")).to_have_text("Waiting for a summary")
        assert "Summarizing" not in page.content()
        hold("弁")
        start_worker()
        expect(page.locator("h1")).to_have_text("Summarizing")
        assert queue.stage("report", "new", on_its_way=False) == "idle"
        release("弁")
        page.wait_for_url(TOPIC_PAGE)
        expect(page.locator(".summary")).to_contain_text("弁から油が漏れた。")
        expect(page.get_by_text("This is the earlier summary.")).to_have_count(0)


def test_the_status_page_and_the_command_agree_on_counts_and_times(visit, sqlite_store, cli, monkeypatch):
    put(sqlite_store, r1="弁を交換した。")
    cli("refresh")
    fail_topic(sqlite_store, save_topic(sqlite_store, "弁", Filters()).id, Message("It broke."))
    monkeypatch.setenv("MATOME_TIMEZONE", "Asia/Kolkata")
    printed, answer = cli("status").stdout, matome_json("status")
    assert (answer["failed"], answer["topics_pending"], answer["topics_failed"]) == (0, 0, 1)
    assert "0 reports" in printed and "1 (0 pending, 1 failed)" in printed
    with serve_in_thread(sqlite_store, timezone=ZoneInfo("Asia/Kolkata")) as client:
        page = visit(client, "/status", locale="en-US")
        expect(page.locator(".tiles .card").nth(2)).to_have_text("Failed reports0None")
        expect(page.locator(".tiles .card").nth(3)).to_have_text("Saved topics10 pending, 1 failed")
        expect(page.locator("main")).to_contain_text(re.search(r"\d\d:\d\d IST", printed)[0])
