import pytest

from tests.support.cli import matome_json
from tests.support.corpora import report_rows, topic_rows, write_rows


@pytest.fixture
def reports(tmp_path):
    return write_rows(tmp_path / "報告 $x$.jsonl", report_rows())


def test_json_has_each_method_of_each_set_with_its_summaries(reports, tmp_path):
    first, second = matome_json("evaluate", reports, write_rows(tmp_path / "t.jsonl", topic_rows()))["sets"]
    assert [(each["task"], each["cases"]) for each in (first, second)] == [("report", 24), ("topic", 6)]
    lead, default, oracle = first["methods"]
    assert [each["method"] for each in (lead, default, oracle)] == ["lead", "default", "oracle"]
    assert lead["scores"]["rouge1"] == {"mean": 0, "interval": [0, 0], "p_value": None}
    assert oracle["scores"]["rouge1"]["mean"] == 1
    assert oracle["outcomes"][0]["summary"] == "主軸を交換した。"
    assert (oracle["empty"], oracle["mean_chars"]) == (0, 8)


def test_the_table_and_the_plot(cli, reports, tmp_path):
    done = cli(
        "evaluate",
        reports,
        "--method",
        "oracle,lead",
        "--method",
        "ga",
        "--limit",
        3,
        "--score",
        "f1",
        "--plot",
        "a.png",
    )
    title, _, *rows = done.stdout.splitlines()
    assert title == "報告 $x$: 3 reports, ROUGE f1"
    assert [row.split()[0] for row in rows[:8]] == ["oracle", "95%", "lead", "95%", "p", "ga", "95%", "p"]
    assert rows[0].split() == ["oracle", "1.000", "0.667", "0.750", "1.000", "8", "0.0%"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--method", "spectral"], "have no method 'spectral'. Choose from: lead, default"),
        (["--plot", "a.txt"], "End it in .png"),
        (["--plot", "nowhere/a.png"], "there is no folder"),
        (["missing.jsonl"], "Cannot read missing.jsonl"),
    ],
)
def test_a_mistake_is_reported_before_any_result(cli, reports, arguments, message):
    done = cli("evaluate", reports, *arguments, status=1)
    assert message in done.stderr
    assert not done.stdout


def test_the_dictionary_may_be_named_in_dot_env(cli, reports, tmp_path):
    (tmp_path / ".env").write_text("MATOME_DICTIONARY=absent-terms.txt")
    assert "absent-terms.txt" in cli("evaluate", reports, status=1).stderr
