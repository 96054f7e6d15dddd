import pytest

from summarizer.text.numerals import numerals
from summarizer.text.tokens import tokenizer_for


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("二百戸と十五人", {"二百": "200", "十五": "15"}),
        ("千二百三十四円", {"千二百三十四": "1234"}),
        ("二〇二四年", {"二〇二四": "2024"}),
        ("約1万2,000世帯", {"1万2,000": "12000"}),
        ("3.5億円と2兆5千億円", {"3.5億": "350000000", "2兆5千億": "2500000000000"}),
        ("八戸市の一般道で数百人と120人", {}),
        ("万の位", {}),
        ("九" * 40 + "個", {}),
    ],
)
def test_figures_of_numbers_in_kanji(text, read):
    assert {text[start:end]: figures for figures, start, end in numerals(text, tokenizer_for().words(text))} == read
