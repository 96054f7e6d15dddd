import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.report import reasons, summarize_report
from summarizer.report.paper import DocumentFrequencies, Models
from summarizer.report.paper.methods import VARIANTS

PIECES = [
    "工具を",
    "主軸の",
    "交換した",
    "温度が上がり",
    "MC 3",
    "㈱",
    "℃",
    "ｶﾞｽ",
    "・",
    "■",
    " ",
    "\n",
    "\r\n",
    "\x00",
    *"、。「」（）",
]


def summary_of(body, method, max_chars, **options):
    return summarize_report(Document("d", body), method=method, max_chars=max_chars, **options)


@pytest.mark.parametrize("method", VARIANTS)
@settings(max_examples=40)
@given(body=st.lists(st.sampled_from(PIECES), max_size=30).map("".join), max_chars=st.integers(1, 40))
def test_a_summary_fits_and_its_spans_spell_it(method, body, max_chars):
    summary = summary_of(body, method, max_chars)
    assert summary.method == method
    assert sum(len(sentence.text) for sentence in summary.sentences) <= max_chars
    assert bool(summary.sentences) != bool(summary.reason)
    spans = [edge for sentence in summary.sentences for span in sentence.spans for edge in span]
    assert spans == sorted(spans)
    for sentence in summary.sentences:
        assert "".join("".join(body[start:end] for start, end in sentence.spans).split()) == "".join(
            sentence.text.split()
        )


@pytest.mark.parametrize("method", VARIANTS)
def test_an_empty_summary_says_why(method):
    assert summary_of("\n----\n", method, 20).reason == reasons.NO_TEXT
    assert summary_of("主軸を点検した。", method, 2).reason == reasons.NOTHING_FITS


@pytest.mark.parametrize("method", VARIANTS)
def test_list_items_are_used_only_where_there_is_nothing_else(method):
    items = "・主軸温度：60度\n・主軸回転数：8000\n"
    assert "主軸" in summary_of(items, method, 12).text
    assert summary_of(items + "担当者が油を補給した。", method, 30).text == "担当者が油を補給した。"


@pytest.mark.parametrize(
    ("max_chars", "text"),
    [
        (8, "主軸を点検した。"),
        (16, "主軸を点検した。\n軸受を交換した。"),
        (24, "主軸を点検した。\n軸受を交換した。\n治具を清掃した。"),
    ],
)
def test_lead_takes_the_first_then_the_one_after_a_heading_then_the_last(max_chars, text):
    body = "主軸を点検した。配管を確認した。\n【対策】\n軸受を交換した。電池を確認した。治具を清掃した。"
    assert summary_of(body, "lead", max_chars).text == text


def test_document_frequencies_decide_what_tf_idf_extracts():
    for common, rare in (("主軸", "配管"), ("配管", "主軸")):
        frequencies = DocumentFrequencies.of(Document(str(number), common) for number in range(5))
        assert (
            summary_of("主軸を点検した。配管を点検した。", "tfidf", 8, frequencies=frequencies).text
            == f"{rare}を点検した。"
        )


def test_tf_idep_keeps_what_is_near_the_root_and_tf_idf_what_is_weighty():
    body = "超硬工具の刃を担当者が交換した。"
    frequencies = DocumentFrequencies.of(Document(str(number), "担当者が刃を交換") for number in range(5))
    assert summary_of(body, "ga", 12, frequencies=frequencies).text == "刃を担当者が交換した。"
    assert summary_of(body, "ga-tfidf", 12, frequencies=frequencies).text == "超硬工具の刃を交換した。"


@pytest.mark.parametrize("method", ["ga", "svm"])
def test_a_large_budget_is_filled_the_same_way_each_time(method):
    body = "".join(f"担当者が{number}番の工具を新品に交換した。" for number in range(200))
    summary = summary_of(body, method, 2000)
    assert 1950 < len(summary.text.replace("\n", "")) <= 2000
    assert summary == summary_of(body, method, 2000)


@pytest.mark.parametrize("content", ["", "[]", '{"weights": {"a": "x"}, "bias": 0}', '{"weights": {}, "bias": NaN}'])
def test_a_broken_model_is_named(tmp_path, content):
    (tmp_path / "compressor.json").write_text(content)
    with pytest.raises(InputError, match=r"compressor\.json is not a model"):
        Models.load(tmp_path)


def test_a_folder_without_models_is_refused(tmp_path):
    with pytest.raises(InputError, match="There is no model in"):
        Models.load(tmp_path)
    with pytest.raises(InputError, match=r"Models\.load"):
        summary_of("主軸を点検した。", "svm", 20, models=str(tmp_path))


@pytest.mark.parametrize("method", VARIANTS)
def test_a_repeated_sentence_is_given_once(method):
    summary = summary_of("西橋が通行止めになった。西橋が通行止めになった。迂回路は県道だ。", method, 60)
    assert [each.text for each in summary.sentences] == ["西橋が通行止めになった。", "迂回路は県道だ。"]
