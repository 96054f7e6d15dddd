import os
import subprocess
import sys
import tempfile

import pytest

from summarizer.errors import InputError
from summarizer.text.dictionary import read_dictionary
from summarizer.text.tokens import Tokenizer, tokenizer_for


def surfaces(tokenizer):
    return [token.surface for token in tokenizer.tokenize("ＮＣ旋盤の面粗度")]


def test_a_term_stays_whole():
    assert "面粗度" not in surfaces(tokenizer_for())
    assert surfaces(tokenizer_for(("面粗度", "NC旋盤"))) == ["NC旋盤", "の", "面粗度"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_file_is_normalized_and_deduplicated(tmp_path, encoding):
    path = tmp_path / "my dict" / "terms.txt"
    path.parent.mkdir()
    path.write_bytes("# 加工の用語\r\n面粗度\r\n\r\n ＮＣ旋盤 \r\nNC旋盤\r\n面粗度".encode(encoding))
    assert read_dictionary(path) == ("面粗度", "NC旋盤")


def test_an_empty_file_loads(tmp_path):
    (tmp_path / "terms.txt").touch()
    assert surfaces(tokenizer_for(read_dictionary(tmp_path / "terms.txt"))) == surfaces(tokenizer_for())


@pytest.mark.parametrize("line", ["面 粗度", "面粗度,メンソド", '"面粗度"', "面\t粗度", "---", "あ" * 101])
def test_a_malformed_line_is_refused_with_file_and_line(tmp_path, line):
    (tmp_path / "terms.txt").write_text(f"切粉\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"terms\.txt, line 2"):
        read_dictionary(tmp_path / "terms.txt")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt cannot be read"):
        read_dictionary(tmp_path / "gone.txt")


@pytest.mark.parametrize("terms", ["面粗度", ("面\n粗度",), ("",), (3,), None])
def test_terms_given_in_code_are_checked_too(terms):
    with pytest.raises(InputError):
        tokenizer_for(terms)


def test_the_build_leaves_nothing_behind_in_a_folder_with_a_space(tmp_path, monkeypatch):
    folder = tmp_path / "my temp"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert "面粗度" in surfaces(Tokenizer(("面粗度",)))
    assert not list(folder.iterdir())


def test_processes_build_at_once_and_need_no_home():
    code = "from summarizer.text.tokens import *; assert len(tokenizer_for(('面粗度',)).tokenize('面粗度')) == 1"
    environment = {**os.environ, "HOME": os.devnull, "XDG_CACHE_HOME": os.devnull}
    children = [subprocess.Popen([sys.executable, "-c", code], env=environment) for _ in range(3)]
    assert [child.wait() for child in children] == [0, 0, 0]
