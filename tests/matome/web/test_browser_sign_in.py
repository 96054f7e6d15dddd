"""Signing in and out, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from indexer.topics import stored_topics
from matome.web.throttle import MAX_GUESSES
from tests.support.stores import put
from tests.support.web import serve_in_thread

TOKENS = {"token": "full-secret", "read_token": "read-secret"}


@pytest.fixture
def guarded(sqlite_store):
    put(sqlite_store, r1="＊\n\n" * 150 + "東町で断水が起きた。")
    with serve_in_thread(sqlite_store, **TOKENS, base_path="/matome") as client:
        yield client


def enter(page, token):
    with page.expect_navigation():
        page.locator("[name=token]").fill(token)
        page.keyboard.press("Enter")


def test_signing_in_leads_to_the_cited_words_after_a_mistake_and_a_change_of_language(visit, guarded):
    found = guarded.get("/?q=断水&lang=ja", headers={"Authorization": "Bearer read-secret"}).text
    page = visit(guarded, re.search(r'href="([^"]+#cited)"', found)[1].replace("&amp;", "&"), java_script_enabled=False)
    enter(page, "guess")
    expect(page.get_by_role("alert")).to_have_text("トークンが正しくありません。")
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text("Sign in")
    enter(page, "full-secret")
    expect(page.locator("mark.cited")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Sign out")).not_to_be_in_viewport()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_reader_is_told_why_and_an_interrupted_action_leads_back(visit, guarded, sqlite_store):
    page = visit(guarded, "/matome/jobs/report?id=r1", locale="en-US")
    enter(page, "read-secret")
    expect(page.get_by_text("This job has not been started.")).to_be_visible()
    assert "Summarizing" not in guarded.get("/jobs/report?id=r1&lang=en", headers=cookies_of(page)).text
    page.goto("/matome/?q=断水&kind=report")
    expect(page.get_by_text("You can only read, so “Save this topic” is not offered.")).to_be_visible()
    page.get_by_role("link", name="Sign in with the full token").click()
    enter(page, "full-secret")
    assert page.evaluate("document.cookie") == ""

    page.context.clear_cookies()
    page.get_by_role("button", name="Save this topic").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was changed")
    enter(page, "full-secret")
    expect(page.locator(".active .chip")).to_contain_text("Report")
    assert not stored_topics(sqlite_store)
    page.get_by_role("button", name="Save this topic").click()
    expect(page.locator("h1")).to_have_text("断水")


def cookies_of(page):
    return {"Cookie": "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())}


def test_two_servers_on_a_host_keep_their_own_sign_in_and_a_copied_cookie_ends_with_it(visit, sqlite_store):
    with serve_in_thread(sqlite_store, token="one") as first, serve_in_thread(sqlite_store, token="two") as second:
        page = visit(first, "/status", also=second)
        enter(page, "one")
        page.goto(f"{second.base_url}/status")
        enter(page, "two")
        assert page.goto("/status").status == 200
        copied = cookies_of(page)
        assert first.get("/status", headers=copied).status_code == 200
        page.get_by_role("button", name="サインアウト").click()
        expect(page.get_by_label("トークン")).to_be_visible()
        assert first.get("/status", headers=copied).status_code == 401
        assert page.goto(f"{second.base_url}/status").status == 200


def test_after_many_wrong_tokens_the_form_says_how_long_to_wait(visit, guarded):
    for number in range(MAX_GUESSES):
        guarded.post("/sign-in", data={"token": str(number)})
    page = visit(guarded, "/matome/")
    enter(page, "full-secret")
    expect(page.get_by_role("alert")).to_contain_text("5分後にもう一度")
