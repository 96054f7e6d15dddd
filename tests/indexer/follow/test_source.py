import pytest

from indexer.follow.source import Source, name_for, parse_filter
from summarizer.errors import InputError


def source(**options):
    return Source(**{"name": "plant", "index": "plant", "body": ("report.text",)} | options)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"write_back": "report.text"}, "which is read"),
        ({"write_back": "report"}, "which is read"),
        ({"write_back": "report.text.gist"}, "which is read"),
        ({"write_back": "at", "modified": "at"}, "which is read"),
        ({"write_back": "_routing"}, "belong to the server"),
        ({"write_back": "gist", "kind": "article"}, "Only reports"),
        ({"write_back": "gist", "filter": {"bool": {"must_not": {"exists": {"field": "gist"}}}}}, "filter"),
        ({"write_back": "要約", "filter": {"term": {"要約.keyword": ""}}}, "filter"),
        ({"write_back": "gist", "filter": parse_filter("NOT _exists_:gist")}, "filter"),
        ({"write_back": "gist", "filter": parse_filter("state:done AND gist:*")}, "filter"),
        ({"write_back": ""}, "path of one field"),
        ({"body": ("a,b",)}, "path of one field"),
        ({"title": "a.*"}, "path of one field"),
        ({"index": "https://user:hunter2@plant.invalid/reports"}, "--cluster"),
        ({"index": "_all"}, "name of an index"),
        ({"index": ".."}, "name of an index"),
        ({"cluster": "https://user:hunter2@plant.invalid"}, "MATOME_SOURCE_PLANT"),
        ({"name": "a:b"}, "--name"),
        ({"prefix": "\n"}, "prefix"),
        ({"time_zone": "JST+9"}, "Asia/Tokyo"),
    ],
)
def test_refused(options, words):
    with pytest.raises(InputError, match=words) as refused:
        source(**options)
    assert "hunter2" not in str(refused.value)


def test_a_field_that_only_resembles_another_is_accepted_and_the_record_reads_back():
    accepted = source(write_back="report.tex", metadata=("a",), filter={"term": {"old_report.tex": "report.tex"}})
    assert Source.from_json(accepted.to_json()) == accepted


def test_a_filter_is_json_with_or_without_its_wrapper():
    assert parse_filter('{"query": {"term": {"a": 1}}}') == parse_filter(' {"term": {"a": 1}}') == {"term": {"a": 1}}
    with pytest.raises(InputError, match="not valid JSON"):
        parse_filter("{term: 1}")


@pytest.mark.parametrize(("index", "name"), [("reports", "reports"), ("reports-*", "reports"), ("日報,a", "日報-a")])
def test_default_names(index, name):
    assert name_for(index) == name
