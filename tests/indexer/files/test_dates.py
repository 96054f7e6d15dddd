import datetime
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.files.dates import read_date
from summarizer.errors import InputError

DAYS = st.dates(datetime.date(1960, 1, 1), datetime.date(2060, 12, 31))
ERAS = [
    ("令和", "R", datetime.date(2019, 5, 1)),
    ("平成", "H", datetime.date(1989, 1, 8)),
    ("昭和", "S", datetime.date(1926, 12, 25)),
]
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


@pytest.mark.parametrize(
    "text",
    [
        "2024/4/1",
        "２０２４年４月１日",
        "令和6年4月1日",
        "R6.4.1",
        "r06/04/01",
        "㋿6年4月1日",
        "令6.4.1",
        "2024-04-01T23:30:00+09:00",
        "2024-04-01T00:00:00.000Z",
        "2024/4/1 9:05",
        "2024年4月1日(月)",
        "2024年4月1日 月曜日 午後3時30分",
        "2024.4.1",
        "20240401",
        "20240401093000",
        "45383",
        "45383.75",
        "二〇二四年四月一日",
        "令和六年四月一日",
        "1 Apr 2024",
        "April 1st, 2024",
        "Mon, 01 Apr 2024 10:00:00 GMT",
        " 2024年 4月 1日 ",
        "2024－04－01",
    ],
)
def test_spellings_of_one_day(text):
    assert read_date(text) == datetime.date(2024, 4, 1)


def test_first_year_of_an_era_and_kanji_tens():
    assert read_date("令和元年十二月二十一日") == datetime.date(2019, 12, 21)
    assert read_date("平成三十年十月十日") == datetime.date(2018, 10, 10)


@pytest.mark.parametrize("text", ["", "　", "-", "不明", "N/A"])
def test_a_blank_is_no_date(text):
    assert read_date(text) is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("01/02/2024", "--date-order"),
        ("24/4/1", "no full year"),
        ("4月1日", "--date-column"),
        ("2024年4月", "--date-column"),
        ("2024", "--date-column"),
        ("12345", "--date-column"),
        ("2024/4/123", "--date-column"),
        ("R0.4.1", "--date-column"),
        ("2023/2/29", "no such day"),
    ],
)
def test_nothing_is_guessed(text, said):
    with pytest.raises(InputError, match=said):
        read_date(text)


@given(
    DAYS,
    st.sampled_from(
        [
            "{y}/{m}/{d}",
            "{y}-{m:02}-{d:02}",
            "{y}年{m}月{d}日",
            "{y}.{m}.{d}",
            "{y}{m:02}{d:02}",
            "{era}{n}年{m}月{d}日",
            "{letter}{n}.{m}.{d}",
        ]
    ),
    st.sampled_from(["", " 9:05", " 23:59:59", "(火)"]),
    st.booleans(),
    st.sampled_from([None, "ymd", "mdy", "dmy"]),
)
def test_any_day_in_any_spelling_reads_back(day, spelling, tail, wide, order):
    era, letter, start = next(era for era in ERAS if day >= era[2])
    text = (
        spelling.format(y=day.year, m=day.month, d=day.day, era=era, letter=letter, n=day.year - start.year + 1) + tail
    )
    assert read_date(text.translate(WIDE) if wide else text, order) == day


@given(DAYS)
def test_excel_serials(day):
    assert read_date(str(45383 + (day - datetime.date(2024, 4, 1)).days)) == day


@given(DAYS, st.sampled_from([("mdy", "%m/%d/%Y"), ("dmy", "%d.%m.%Y")]))
def test_year_last_is_right_or_refused(day, form):
    order, spelling = form
    assert read_date(day.strftime(spelling), order) == day
    if day.day <= 12 and day.day != day.month:
        with pytest.raises(InputError, match="--date-order"):
            read_date(day.strftime(spelling))
    else:
        assert read_date(day.strftime(spelling)) == day


def test_a_short_year_is_read_in_the_order_given():
    assert [str(read_date("24/4/1", order)) for order in ("ymd", "dmy")] == ["2024-04-01", "2001-04-24"]


@given(st.text("0123456789０１/-.年月日元十二令和R :T", max_size=16) | st.text(max_size=12))
def test_any_text_is_read_alike_in_either_width_or_refused(text):
    def outcome(spelled):
        try:
            return read_date(spelled)
        except InputError:
            return "refused"

    assert outcome(text) == outcome(unicodedata.normalize("NFKC", text))
