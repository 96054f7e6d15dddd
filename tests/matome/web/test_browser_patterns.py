"""Narrowing by pattern, period and facet, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.incidents import pump_reports
from tests.support.stores import put
from worker.search import patterns

COUNTED = ".pattern, .within a, .facets a, .chart a, .subtopics a"
COUNTS = """links => links.map(link => [link.href, Number((link.querySelector(".count, .chip span") ?? link).textContent)])"""


def expect_total(page, total):
    expect(page.locator("#hits span")).to_have_text(f"{total}件")


def check_counts(page, client):
    links = page.locator(COUNTED).evaluate_all(COUNTS)
    assert links
    for address, count in links:
        html = client.get(address).text
        assert (address, re.search(r'id="hits">[^<]*<span>(\d+)', html)[1]) == (address, str(count))


def chip(page, text):
    return page.locator(".active .chip", has_text=text)


@pytest.mark.parametrize("script", [True, False])
def test_pattern_period_and_facet_combine_and_each_is_undone_alone(visit, each_client, store, script):
    put(store, *pump_reports())
    page = visit(each_client, "/?q=ポンプ", java_script_enabled=script)
    expect(page.locator(".pattern .count")).to_have_text(["15", "8", "4", "2"])
    page.locator(".pattern", has_text="油が漏れた").click()
    expect_total(page, 15)
    expect(page.locator(".summary .tally").nth(1)).to_have_text("原因: パッキンが劣化していた 9件")
    page.locator(".facets a", has_text="A").click()
    expect_total(page, 12)
    page.get_by_text("絞り込み", exact=True).click()
    page.locator("[name=since]").fill("2025-01-01")
    page.locator(".fields button").click()
    expect_total(page, 4)
    expect(page.locator(".active .chip")).to_have_count(3)
    for undone, total in (("line=A", 5), ("2025", 12), ("油が漏れた", 4)):
        chip(page, undone).click()
        expect(page.locator(".active .chip")).to_have_count(2)
        expect_total(page, total)
        page.go_back()
    page.get_by_role("searchbox").fill("異音")
    page.keyboard.press("Enter")
    expect(chip(page, "油が漏れた")).to_have_count(0)
    expect(page.locator(".notice")).to_have_count(0)


@pytest.mark.parametrize("examined", [10_000, 20])
def test_every_count_equals_the_hits_of_its_click(visit, client, sqlite_store, monkeypatch, examined):
    monkeypatch.setattr(patterns, "MAX_EXAMINED", examined)
    put(sqlite_store, *pump_reports())
    page = visit(client, "/?q=ポンプ&until=2025-10-31")
    expect(page.locator(".patterns .reason")).to_have_count(int(examined == 20))
    for step in (".pattern", ".facets a", ".within a", ".chart a", ".other a, .pattern"):
        check_counts(page, client)
        page.goto(page.locator(step).first.get_attribute("href"))
    check_counts(page, client)


def test_a_pattern_outlives_the_filter_that_it_was_found_under(visit, client, sqlite_store):
    put(sqlite_store, *pump_reports())
    page = visit(client, "/?q=ポンプ&where=line=B")
    page.locator(".pattern", has_text="油が漏れた").click()
    expect_total(page, 3)
    chip(page, "line=B").click()
    expect_total(page, 15)


def test_a_news_subtopic_keeps_its_counts_under_a_period(visit, reader):
    page = visit(reader, "/?q=断水")
    expect(page.locator(".patterns")).to_have_count(0)
    for step in (".subtopics li:nth-child(2) a", ".chart a"):
        check_counts(page, reader)
        page.goto(page.locator(step).first.get_attribute("href"))
    expect(page.locator(".active .chip")).to_have_count(2)
    check_counts(page, reader)


def test_the_sample_has_a_rising_pattern_and_fits_a_phone(visit, reader):
    page = visit(reader, "/?q=コンベヤ", viewport={"width": 320, "height": 640})
    expect(page.locator(".pattern", has=page.locator(".rising"))).to_contain_text("停止した")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
