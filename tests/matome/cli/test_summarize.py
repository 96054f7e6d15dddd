from pathlib import Path

import matome
from tests.support.cli import matome_json
from tests.support.files import write

REPORT = "お疲れさまです。\n主軸から異音が出たため、ベアリングを交換した。\n試運転で振れがないことを確認した。"
NEWS = [
    "東町で水道管が破裂し、断水が起きた。給水車は公民館に来る。",
    "東町の断水は夜に復旧した。水道管の老朽化が原因だった。",
]


def test_one_document_gets_a_report_summary_and_no_store_is_made(cli):
    summary = matome_json("summarize", write("a.txt", REPORT, "cp932"), "--max-chars", 30)
    assert (
        summary["text"]
        and summary.items()
        >= matome.summarize_report(matome.Document("a.txt", REPORT, "a"), max_chars=30).to_json().items()
    )
    assert cli("summarize", "-", input=REPORT).stdout.startswith(
        matome.summarize_report(matome.Document("x", REPORT)).text
    )
    assert not Path("matome.db").exists()


def test_several_get_a_topic_summary_cited_by_place_where_ids_clash(cli):
    for month, text in zip("45", NEWS, strict=True):
        write(f"{month}.csv", f"番号,本文\n1,{text}\n")
    printed = cli("summarize", "4.csv", "5.csv", "--query", "断水").stdout
    assert "断水が起きた。 [1]" in printed and "5.csv, row 2" in printed


def test_the_papers_parameters_reach_the_method(cli):
    path = write("a.csv", "id,body\n" + "".join(f"n{n},{text}\n" for n, text in enumerate(NEWS)))
    documents = [matome.Document(f"n{n}", text) for n, text in enumerate(NEWS)]
    expected = matome.summarize_topic(documents, method="spectral", lambda_=0, sigma=2, k=2, max_sentences=1)
    assert (
        matome_json(
            "summarize", path, "--method", "spectral", "--lambda", 0, "--sigma", 2, "--k", 2, "--max-sentences", 1
        )
        == expected.to_json()
    )
    assert "lambda" in cli("summarize", path, "--lambda", 2, status=1).stderr


def test_the_dictionary_is_read(cli, monkeypatch):
    monkeypatch.setenv("MATOME_DICTIONARY", "terms.txt")
    assert "terms.txt" in cli("summarize", write("a.txt", REPORT), status=1).stderr
    write("terms.txt", "面粗度\n")
    assert cli("summarize", "a.txt").stdout


def test_what_cannot_be_read_is_named_and_the_rest_summarized(cli):
    done = cli("summarize", write("a.txt", REPORT), "missing.txt", status=1)
    assert "交換" in done.stdout and "missing.txt" in done.stderr
    assert "no document" in cli("summarize", write("empty.txt", ""), status=1).stderr
