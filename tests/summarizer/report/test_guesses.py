"""What the writer marks as a guess is never shown as a fact."""

import pytest

from tests.support.reports import read

FALL = "倉庫の屋根に上がって雨どいの落ち葉を取り除いていた作業者が、採光用の波板を踏み抜き、4m下の床に墜落した"
CALL = "物音を聞いた事務員が救急車を呼び、所長へ連絡した。"
STOP = "夜勤の自動運転中に第2工場の送風機の軸受が焼き付き、乾燥炉が停止した。給脂が半年間行われていなかったため、油膜が切れた。軸受を予備品に交換した。"


@pytest.mark.parametrize(
    "body",
    [
        f"{FALL}もの（推測）。{CALL}",
        f"{FALL}もの（推定）。{CALL}",
        f"{FALL}もの（一部推定を含む）。{CALL}",
        f"{FALL}。（推測です）{CALL}",
        f"{FALL}が、しばらく誰にも気付かれなかった（推察）。{CALL}",
        f"（推定）{FALL}。{CALL}",
        f"（発見時の状況からの推測）　{FALL}。{CALL}",
        f"（以下は推定）{FALL}。{CALL}",
        f"{FALL}。{CALL}目撃者がいないため、発生状況は推定。",
        f"{FALL}。{CALL}なお、以上の経緯はすべて推測である。",
        f"{FALL}。{CALL}\n※発生状況は現場の痕跡からの推定です。",
    ],
)
def test_a_guessed_account_is_shown_as_one(body):
    summary, card = read(body)
    assert "墜落" in summary
    assert "墜落" in card["event"]
    texts = {card["event"], *(read(body, budget)[0] for budget in range(15, 90, 3))}
    assert [text for text in texts if "墜落" in text and "推" not in text] == []


@pytest.mark.parametrize(
    "remark",
    [
        "損害額は推定である。",
        "停止した時刻は記録からの推定。",
        "原因は推定である。",
        "原因は現場の状況からの推定である。",
    ],
)
def test_a_guess_at_something_else_leaves_the_event_a_fact(remark):
    event = read(STOP + remark)[1]["event"]
    assert "停止" in event
    assert event.startswith("夜勤") and ("推定" not in event or "油膜が切れた。原因" in event)


def test_a_guessed_cause_is_shown_as_one_and_the_remedy_is_not():
    card = read(STOP + "なお、原因は推定である。")[1]
    assert "給脂" in card["cause"]
    assert "推定" in card["cause"]
    assert card["action"] == "軸受を予備品に交換した。"
