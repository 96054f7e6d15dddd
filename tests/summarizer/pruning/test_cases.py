"""A rule [a, b, ...] of a case says that a summary which contains a must contain one of the rest.

A rule holds for nothing where no summary has its a. So such a case says in "cut" what it requires instead: the text is
"never" cut, since every part narrows its claim; or it is cut "around" the doubtful words, which go with all they need.
"""

import json
from functools import cache
from pathlib import Path

import pytest

from summarizer.document import Document
from summarizer.report import reasons, summarize_report

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()]


@cache
def summaries(body):
    """At every budget below the text's own length."""
    return {summarize_report(Document("r", body), max_chars=budget).text for budget in range(8, len(body))}


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_no_budget_changes_the_meaning(case):
    for trigger, *required in case["rules"]:
        assert trigger in case["body"]
        for text in summaries(case["body"]):
            assert trigger not in text or any(each in text for each in required), text
    assert_it_shows_its_trigger_or_says_why_not(case)


def assert_it_shows_its_trigger_or_says_why_not(case):
    body, shorter = case["body"], summaries(case["body"]) - {""}
    if case.get("cut") == "never":
        assert shorter == set()
        assert summarize_report(Document("r", body), max_chars=len(body) - 1).reason == reasons.NOTHING_FITS
        assert summarize_report(Document("r", body), max_chars=len(body)).text
    else:
        assert shorter
        assert any(rule[0] in text for rule in case["rules"] for text in shorter) == (case.get("cut") != "around")


@pytest.mark.parametrize(("cases", "share"), [(CASES[:20], 0.5), (CASES, 0.4)], ids=["first twenty", "all"])
def test_the_rules_still_let_sentences_be_cut_by_a_fifth(cases, share):
    cut = [any(0 < len(text) <= 0.8 * len(case["body"]) for text in summaries(case["body"])) for case in cases]
    assert sum(cut) >= share * len(cases)
