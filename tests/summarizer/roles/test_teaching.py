import json
from functools import cache

import numpy as np
import pytest

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.report import report_card
from summarizer.roles.examples import Example, Mark, marked_by_labels, read_marked
from summarizer.roles.labels import Role
from summarizer.roles.lesson import Lesson
from summarizer.roles.reading import read_roles
from summarizer.roles.teaching import teach
from summarizer.roles.texts import read_text
from summarizer.text.tokens import tokenizer_for

THINGS = ["弁", "配管", "軸受", "歯車", "電源", "基板", "継手", "扉", "送風機", "水槽", "治具", "金型"]


def report(thing, number):
    """A genre in which the event is the verdict, and not what the bundled model would take for it."""
    before, event = f"{thing}が破損して油が漏れた。", f"判定は区分{number}とした。"
    return Example(before + event, (Mark(Role.EVENT, len(before), len(before + event)),), frozenset([Role.EVENT]))


@cache
def taught():
    return teach([report(thing, number) for thing in THINGS for number in (1, 2)], None, tokenizer_for())


def test_learns_a_genre_and_reports_on_what_it_kept_aside():
    assert taught().accuracy == {"event": (24, 0.0, 1.0, True)}
    document = Document("r", report("主軸", 3).body)
    assert "破損" in report_card(document).event.text
    assert "区分3" in report_card(document, lesson=Lesson.decode(taught().lesson.encode())).event.text


def test_a_role_that_no_row_marks_stays_as_it_was():
    text = read_text("給脂が不足していたため、軸受が焼き付いた。軸受を交換した。", tokenizer_for())
    assert np.array_equal(read_roles([text], taught().lesson)[0].odds[:, 1:], read_roles([text])[0].odds[:, 1:])


def test_keeps_the_better_model():
    """Marks that contradict one another teach nothing that holds for the reports kept aside."""
    good = [report(thing, 1) for thing in THINGS]
    kept_aside = set(range(0, len(good), 4))
    bad = [
        each if at in kept_aside else Example(each.body, (Mark(Role.CAUSE, 0, 8),), frozenset([Role.EVENT, Role.CAUSE]))
        for at, each in enumerate(good)
    ]
    again = teach([*good[:1], *bad[1:], *(report(thing, 2) for thing in THINGS[:8])], taught().lesson, tokenizer_for())
    assert again.accuracy["event"].before == 1
    assert not again.accuracy["event"].taught
    assert again.lesson is taught().lesson


def test_too_few_reports_are_refused():
    with pytest.raises(InputError, match=r"needs 10 different reports.*is 1\."):
        teach([report("弁", 1)] * 30, None, tokenizer_for())


def test_labels_become_marks_and_are_hidden():
    example = marked_by_labels(Document("r", "機械：MC-3\n現象：びびりが出た。\n【原因】\n刃先の摩耗"))
    assert [(mark.role, example.body[mark.start : mark.end]) for mark in example.marks] == [
        (Role.EVENT, "びびりが出た。"),
        (Role.CAUSE, "刃先の摩耗"),
    ]
    assert "現象" not in example.body
    assert "原因" not in example.body
    assert marked_by_labels(Document("r", "びびりが出た。")) is None


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"body": "弁"}, 'needs "body"'),
        ({"body": "弁", "roles": [["fault", 0, 1]]}, "no role 'fault'"),
        ({"body": "弁", "roles": [["event", 0, 2]]}, "not within the body's 1 characters"),
        ({"body": "弁", "roles": ["event"]}, "must be .ROLE, START, END."),
    ],
)
def test_a_bad_row_is_refused_with_its_line(tmp_path, row, message):
    path = tmp_path / "marks.jsonl"
    path.write_text('{"body": "弁", "roles": []}\n' + json.dumps(row), encoding="utf-8")
    with pytest.raises(InputError, match=f"line 2.*{message}"):
        read_marked(path)


def test_a_second_lesson_is_judged_on_reports_that_the_first_has_not_seen():
    first = [report(thing, number) for thing in THINGS for number in (1, 2)]
    lesson = Lesson.decode(taught().lesson.encode())
    again = teach([*first, *(report(thing, 7) for thing in THINGS)], lesson, tokenizer_for())
    assert again.accuracy["event"].reports == len(THINGS)


def test_a_model_that_finds_as_much_and_invents_less_is_kept():
    """In this genre, a check that was left out is never the cause."""
    roles, event, aside = frozenset([Role.CAUSE]), "が破損して油が漏れた。", "始業前の点検は行っていなかった。"
    cause = "原因はボルトの緩みと推定される。"
    marked = [
        Example(thing + event + cause, (Mark(Role.CAUSE, len(thing + event), len(thing + event + cause)),), roles)
        for thing in THINGS
    ]
    teaching = teach([*marked, *(Example(thing + event + aside, (), roles) for thing in THINGS)], None, tokenizer_for())
    assert teaching.accuracy == {"cause": (len(THINGS), 1.0, 1.0, True)}
    document = Document("r", "主軸" + event + aside)
    assert report_card(document).cause
    assert not report_card(document, lesson=teaching.lesson).cause
