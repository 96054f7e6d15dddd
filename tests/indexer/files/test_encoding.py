import json

import pytest

from summarizer.errors import InputError
from summarizer.text.dictionary import read_dictionary
from tests.support.cli import run_matome
from tests.support.files import documents, fault, write


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("㈱青葉のポンプ", "euc_jis_2004"),
        ("㈱青葉のポンプ", "cp932"),
        ("送風機の軸受", "iso2022_jp"),
        ("弁を交換", "euc_jp"),
        ("ｶﾞｽ管を交換", "cp932"),
        ("ﾎﾟﾝﾌﾟ", "cp932"),
        ("弁", "utf-8"),
        ("弁", "utf-16"),
    ],
)
def test_a_file_and_a_dictionary_read_alike(text, encoding):
    path = write("a.txt", text, encoding)
    assert documents(path)[0].body == text
    assert read_dictionary(path) == read_dictionary(write("b.txt", text))


@pytest.mark.parametrize(("text", "encoding"), [("ﾓｰﾀｰ", "cp932"), ("軸受交換", "euc_jp")])
def test_a_few_words_that_could_be_either_are_refused_until_named(text, encoding):
    path = write("a.txt", text, encoding)
    assert "CP932 or EUC-JP" in fault(path) and "--encoding" in fault(path)
    assert documents(path, encoding=encoding)[0].body == text
    with pytest.raises(InputError, match="CP932 or EUC-JP"):
        read_dictionary(path)


def test_iso_2022_jp_in_a_page_and_late_in_a_large_table():
    page = '<meta charset="ISO-2022-JP"><title>点検</title><p>送風機の軸受を交換した。</p>'
    (document,) = documents(write("a.html", page, "iso2022_jp"))
    assert (document.title, document.body) == ("点検", "送風機の軸受を交換した。")
    table = "body\n" + f"{'pump ok ' * 100}\n" * 400 + f"{'配管を点検した。' * 50}\n" * 600
    assert documents(write("a.csv", table, "iso2022_jp"))[-1].body == "配管を点検した。" * 50


def test_escapes_that_cannot_be_read_are_never_stored():
    assert "--encoding" in fault(write("a.txt", b"\x1b$B\x2d\x21\x1b(B"))


def test_the_option():
    write("a.txt", "㈱青葉ﾓｰﾀｰ", "cp932")
    assert json.loads(run_matome("index", "a.txt", "--encoding", "Shift_JIS", "--json").stdout)["added"] == 1
    assert "stops being" in run_matome("index", "a.txt", "--encoding", "utf-8", status=1).stderr
    assert "not a text encoding" in run_matome("summarize", "a.txt", "--encoding", "hex", status=2).stderr
