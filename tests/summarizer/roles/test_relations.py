"""What one clause says of another, on odds that are given, so that no test depends on the bundled network."""

import numpy as np
import pytest

from summarizer.roles.labels import Role
from summarizer.roles.parts import told_parts
from summarizer.roles.relations import Relations
from summarizer.roles.texts import read_text
from summarizer.text.tokens import tokenizer_for


def parts(*clauses):
    """Each clause comes with its log odds of being the event, a harm and a cause. Gives each role's clauses."""
    text = read_text("".join(wording for wording, *_ in clauses), tokenizer_for())
    assert [text.body[slice(*text.span(each))] for each in text.clauses] == [wording for wording, *_ in clauses]
    odds = np.array([[*own, -6, -6, -6] for _, *own in clauses], np.float32)
    Relations(odds, text.sentences, text.clauses).revise()
    return told_parts(odds)


FOUND = ("夜勤の職員が、床に横たわっている入居者を発見した。", 3, -6, -6)
DIED = ("搬送先の病院で死亡した。", -6, 4, -6)


@pytest.mark.parametrize(
    ("later", "event"),
    [
        ("トイレに行こうとして転倒したと思われる。", 1),
        ("車椅子から転落した可能性がある。", 1),
        ("台車にはねられたものとみられる。", 1),
        ("先月にも転倒していた。", 0),
        ("トイレに行く途中だったと思われる。", 0),
        ("花瓶は割れていた（棚から落下したと思われる）。", 0),
    ],
)
def test_what_presumably_befell_a_person_comes_before_the_finding(later, event):
    assert parts(FOUND, (later, -1, -6, -6))[Role.EVENT][0] == event


@pytest.mark.parametrize("finding", ["配管の亀裂を発見した。", "巡回の作業者が配管の亀裂を発見した。"])
def test_a_fault_that_was_found_stays_the_event(finding):
    assert parts((finding, 3, -6, -6), ("工具が衝突したと思われる。", -1, -6, 0))[Role.EVENT] == [0]


@pytest.mark.parametrize(
    ("verdict", "events", "causes"),
    [
        ("死因は熱中症と診断された。", [0, 2], None),
        ("（心筋梗塞）", [0, 2], None),
        ("室内から硫化水素が検出された。", [0], [2]),
        ("硫化水素は検出されなかった。", [0], None),
        ("医師が死亡を確認した。", [0], None),
    ],
)
def test_a_finding_is_told_with_what_it_proved_to_be(verdict, events, causes):
    found = parts(FOUND, DIED, (verdict, -2, -3, -3))
    assert (found[Role.EVENT], found.get(Role.CAUSE)) == (events, causes)


def test_a_plain_accident_needs_no_diagnosis():
    found = parts(("作業者が屋根から墜落した。", 4, -6, -6), DIED, ("死因は脳挫傷と診断された。", -2, -3, -3))
    assert found[Role.EVENT] == [0]


@pytest.mark.parametrize(
    ("before", "event", "causes"),
    [
        ("反対車線にはみ出したため、", "対向車と衝突した。", [0]),
        ("手すりがないので、", "床へ転落した。", [0]),
        ("見回りをしていたところ、", "通路が高波により崩落した。", [1]),
        ("荷台を点検するため、", "はしごを登っていて転落した。", None),
        ("異音がしたので、", "軸受の破損を発見した。", None),
        ("見回りをしていたところ、", "重機により足を挟まれた。", None),
    ],
)
def test_a_reason_that_is_stated_for_the_event_is_its_cause(before, event, causes):
    assert parts((before, -3, -6, -3), (event, 3, -6, -3)).get(Role.CAUSE) == causes


def test_a_stated_reason_does_not_displace_a_cause_that_is_told():
    told = ("原因は居眠りである。", -6, -6, -1)
    assert parts(("車線をはみ出したため、", -3, -6, -3), ("対向車と衝突した。", 3, -6, -6), told)[Role.CAUSE] == [2]


def test_an_all_clear_is_no_harm():
    assert Role.HARM not in parts(("倉庫から出火した。", 3, -6, -6), ("けが人はいなかった。", -6, 2, -6))


@pytest.mark.parametrize(("ending", "events"), [("ためである。", [0]), ("ためと思われる。", [0]), ("。", [0, 1])])
def test_a_later_sentence_that_says_why_is_no_further_event(ending, events):
    told = parts(("画面の表示が遅くなった。", 1, -6, -6), ("キャッシュが一斉に失効した" + ending, 0.5, -6, 0.5))
    assert told[Role.EVENT] == events
