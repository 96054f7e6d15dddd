import pytest

from indexer.follow.hits import Hit, NoTextError, document_of
from indexer.follow.source import Source


def read(fields, **options):
    source = Source(**{"name": "plant", "index": "plant", "body": ("a.b",), "date": "day"} | options)
    return document_of(source, Hit("1", "plant", None, 0, 1, fields))


@pytest.mark.parametrize(
    ("fields", "body"),
    [
        ({"a": {"b": "一"}}, "一"),
        ({"a.b": "一"}, "一"),
        ({"a": [{"b": ["一", None, ["二"]]}, {"c": "×"}, "×", {"b": "三"}]}, "一\n二\n三"),
        ({"a": {"b": [0, 1.5, False]}}, "0\n1.5\nfalse"),
        ({"a": {"b": None}}, ""),
        ({"a": {"b": []}}, ""),
        ({"a": {"b": "弁\ud800"}}, "弁\ufffd"),
    ],
)
def test_bodies(fields, body):
    assert read(fields).body == body


def test_several_body_fields_need_only_one():
    assert read({"y": "二", "x": "一"}, body=("x", "absent", "y")).body == "一\n二"
    with pytest.raises(NoTextError):
        read({"a": "×", "ab": "×"})


@pytest.mark.parametrize(
    ("value", "day"),
    [
        ("2024-04-01", "2024-04-01"),
        ("2024-03-31T15:00:00Z", "2024-04-01"),
        ("2024-03-31T14:59:59.999999999Z", "2024-03-31"),
        ("2024-03-31T20:00:00-0700", "2024-04-01"),
        ("2024/03/31 20:00:00 +0000", "2024-04-01"),
        ("2024-03-31 23:30:00", "2024-03-31"),
        (1711897200, "2024-04-01"),
        (1711897199.5, "2024-03-31"),
        (1711897200000, "2024-04-01"),
        ("1711897200000", "2024-04-01"),
        (1711897200000000000, "2024-04-01"),
        (20240401, "2024-04-01"),
        ("20240401233000", "2024-04-01"),
        ("令和6年4月1日", "2024-04-01"),
        (["2024/4/1", "2024/5/1"], "2024-04-01"),
        ("2024-04", "2024-04"),
        ("2024-04-01T09", "2024-04-01"),
        (-86400000000, "1967-04-07"),
        ("", "None"),
        (0, "None"),
        (None, "None"),
    ],
)
def test_dates_are_days_in_japan(value, day):
    assert str(read({"a.b": "", "day": value}).date) == day


def test_another_time_zone():
    assert str(read({"a.b": "", "day": 1711897200000}, time_zone="UTC").date) == "2024-03-31"


@pytest.mark.parametrize("value", ["2024-02-30", "そのうち", "true", "1e+300", "9999-12-31T23:59:59Z"])
def test_what_is_no_date_is_kept_as_metadata(value):
    document = read({"a.b": "", "day": value})
    assert (document.date, document.metadata) == (None, {"day": value})
