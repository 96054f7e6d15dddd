import datetime
import pickle
import unicodedata
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.files.dates import read_date
from summarizer.dates import from_iso, last_day
from summarizer.errors import InputError
from tests.support.files import documents, items, write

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
        ("4月1日", "not a date"),
        ("2024年度", "not a date"),
        ("購入直後から", "not a date"),
        ("数年前", "not a date"),
        ("2017年1月以前", "not a date"),
        ("200112", "not a date"),
        ("12345", "not a date"),
        ("2024/4/123", "not a date"),
        ("2024年13月", "no such day"),
        ("R0.4.1", "no such day"),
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


@pytest.mark.parametrize(
    ("known", "texts"),
    [
        (
            "2017-01",
            "２０１７年１月|2017年1月頃|2017年1月上旬ごろ|2017/1|2017-01|201701|平成29年1月|H29.1|Jan 2017|1/2017|2017年1月末から",
        ),
        ("2017", "2017年|2017|2017年頃|平成二十九年|2017年の春|2017年中"),
        ("2017-01-05", "2017年1月5日頃|2017/1/5 10時頃"),
    ],
)
def test_a_date_is_as_exact_as_it_was_written(known, texts):
    for text in texts.split("|"):
        assert (str(read_date(text)), read_date(text)) == (known, from_iso(known)), text


def test_a_month_or_a_year_is_no_day():
    dates = [from_iso(text) for text in ("2016", "2016-01", "2016-01-01", "2016-02")]
    assert len(set(dates)) == 4 and dates[2] != dates[1] != dates[0]
    assert pickle.loads(pickle.dumps(dates)) == dates
    assert [f"{last_day(date)}" for date in dates] == ["2016-12-31", "2016-01-31", "2016-01-01", "2016-02-29"]


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-31T20:00:00Z",
        "2024-03-31T15:00:00.123456+00:00",
        "2024-03-31T10:00-05:00",
        "2024-03-31 20:00:00 UTC",
        "2024-03-31 20:00:00+00",
        "2024/3/31 8:00 PM GMT",
        "2024/03/31 9:00 -0700",
        "20240331T200000Z",
        "Sun, 31 Mar 2024 20:00:00 +0000",
        "2024-04-02T00:30:00+10:00",
        "2024/4/1 0:30 JST",
        "2024/4/1 20:00-21:00",
        "2024/4/1 23:30",
    ],
)
def test_an_instant_has_its_day_in_japan(text):
    assert str(read_date(text)) == "2024-04-01"


def test_an_instant_in_another_zone():
    assert str(read_date("2024-04-01T08:00:00+09:00", zone=ZoneInfo("Europe/London"))) == "2024-04-01"
    assert str(read_date("2024-04-01T08:00:00+09:00", zone=ZoneInfo("UTC"))) == "2024-03-31"


def test_no_row_is_refused_for_its_date_and_no_word_of_one_is_lost():
    written = ["２０１７年１月", "2017年1月頃", "購入直後から", "2023/2/29", "不明"]
    read = documents(write("a.csv", "日付,本文\n" + "".join(f"{date},一。\n" for date in written)))
    assert [(str(each.date), each.metadata.get("日付")) for each in read] == [
        ("2017-01", None),
        ("2017-01", "2017年1月頃"),
        ("None", "購入直後から"),
        ("None", "2023/2/29"),
        ("None", None),
    ]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("日付：2024年4月\n一。", "2024-04"),
        ("日付：2024年4月\n2024/4/2\n一。", "2024-04-02"),
        ("H1\n2024\n一。", "None"),
    ],
)
def test_prose_has_a_month_only_where_it_says_so(text, date):
    assert str(documents(write("a.txt", text))[0].date) == date


@pytest.mark.parametrize(
    ("names", "cells", "date"),
    [
        ("月日", "2025/4/5", "2025-04-05"),
        ("発生月", "2025年4月", "2025-04"),
        ("故障発生年月日", "2025/4/5", "2025-04-05"),
        ("作成日,災害発生日時", "2025/5/1,2025/4/5 9:00", "2025-04-05"),
        ("報告日,故障日", "2025/5/1,2025/4/5", "2025-04-05"),
        ("発生日,故障日", "2025/4/5,2025/5/1", "2025-04-05"),
        ("故障日,報告日", "不明,2025/4/5", "2025-04-05"),
        ("類似事故発生日,報告日", "2019/3/1,2025/4/5", "2025-04-05"),
        ("前回発生日,報告日", "2019/3/1,2025/4/5", "2025-04-05"),
        ("修理日,報告日", "2025/5/1,2025/4/5", "2025-04-05"),
        ("製造日,起票日", "2019/3/1,2025/4/5", "2025-04-05"),
        ("年,月,日", "2025,4,5", "2025-04-05"),
        ("日,月,年", "５日,４月,令和7年", "2025-04-05"),
        ("年,月,日", "2025,4,", "2025-04"),
        ("年,月日", "2025,4/5", "2025-04-05"),
        ("年,月日", "2025,2025/4/5", "2025-04-05"),
        ("発生年,発生月,発生日", "2025,4,5", "2025-04-05"),
        ("発生年,発生月,発生日", "2025,4,2025/4/5", "2025-04-05"),
        ("受信日時,送信日時", "2025/4/6 0:01,2025/4/5 23:59", "2025-04-05"),
        ("年,月,送信日", "2025,4,2025/4/5", "2025-04-05"),
        ("月日,月日", "2025/4/5,2025/4/9", "2025-04-05"),
        ("年,月,発生月,報告日", "2025,3,2025年3月,2025/4/5", "2025-04-05"),
    ],
)
def test_lesser_and_split_date_columns(names, cells, date):
    path = write("a.csv", f"{names},内容\n{cells},止まった。\n")
    assert [str(each.date) for each in documents(path)] == [date]
    assert documents(path, date_column="none")[0].date is None


@pytest.mark.parametrize(
    ("names", "cells", "unread"), [("月日", "4/5", "4/5"), ("年,月,日", "7,4,5", "7年4月5日"), ("発生月", "不明", "")]
)
def test_a_lesser_date_that_is_not_read_is_noticed(names, cells, unread):
    (row,) = items(write("a.csv", f"{names},内容\n{cells},止まった。\n"))
    assert (row.document.date, row.undated) == (None, unread)


def test_a_mail_has_the_day_on_which_it_was_sent():
    assert str(documents(write("a.txt", "送信日時: 2025年10月3日 9:12\n止まった。"))[0].date) == "2025-10-03"


@pytest.mark.parametrize(
    "text",
    [
        "転送します。\n-----Original Message-----\n送信日時: 2024年5月8日\n止まった。",
        "作成日：2024年6月1日\n類似不具合あり\n発生日：2024年5月8日\n止まった。",
        "故障日：2024年5月8日\n前回発生日：2019年3月1日\n止まった。",
        "故障報告書\n2024年5月8日\n止まった。\n【過去の類似事例】\n発生日：2019年3月1日",
        "送信日時: 2024年5月8日\n止まった。\n-----Original Message-----\n日付: 2024年3月1日",
    ],
)
def test_the_date_of_a_quoted_case_is_not_the_reports(text):
    assert str(documents(write("a.txt", text))[0].date) == "2024-05-08"
