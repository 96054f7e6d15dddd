"""Descriptions that the test servers cannot all produce. The others are tried for real in test_registry.py."""

import pytest

from indexer.follow.harm import objection

TEXT = {"type": "text"}


def at_ai(ai, **top):
    return {"mappings": {"properties": {"ai": ai}, **top}}


def with_settings(**settings):
    return {"settings": {"index": settings}}


@pytest.mark.parametrize(
    ("index", "words"),
    [
        ({"mappings": {"_source": {"mode": "synthetic"}}}, "rebuilt"),
        (with_settings(mapping={"source": {"mode": "SYNTHETIC"}}), "rebuilt"),
        (with_settings(mapping={"source": {"mode": "DISABLED"}}), "no _source"),
        (with_settings(mode="logsdb"), "rebuilt"),
        (with_settings(derived_source={"enabled": "true"}), "rebuilt"),
        (with_settings(final_pipeline="stamp"), "pipeline"),
        (with_settings(blocks={"read_only_allow_delete": "true"}), "takes no updates"),
        ({"data_stream": "logs"}, "data stream"),
        (at_ai({"type": "nested"}), "ai is mapped as nested"),
        (at_ai(TEXT), "ai is mapped as text"),
        (at_ai({"properties": {"gist": {"type": "alias", "path": "x"}}}), "mapped as alias"),
        (at_ai({"properties": {"gist": {"properties": {"x": TEXT}}}}), "mapped as object"),
        (at_ai({"properties": {"x": TEXT | {"copy_to": ["ai.gist"]}}}), "from other fields"),
        (at_ai({"properties": {}}, runtime={"ai.gist": {"type": "keyword"}}), "from other fields"),
        (at_ai({"properties": {}}, dynamic="strict"), "PUT /plant/_mapping"),
        (at_ai({"dynamic": "strict_allow_templates"}), "PUT /plant/_mapping"),
    ],
)
def test_refused(index, words):
    assert words in objection("plant", index, "ai.gist")


@pytest.mark.parametrize(
    "index",
    [
        {"mappings": {}},
        {"mappings": {"_source": {"excludes": []}, "dynamic": "false"}},
        {"mappings": {"dynamic": "strict", "subobjects": False, "properties": {"ai.gist": TEXT}}},
        with_settings(default_pipeline="_none", blocks={"write": "false"}),
        with_settings(mode="logsdb", mapping={"source": {"mode": "STORED"}}),
        at_ai({"dynamic": "true", "type": "object"}, dynamic="strict"),
        at_ai({"enabled": False, "type": "object"}, dynamic="strict"),
        at_ai({"type": "flattened"}, dynamic="strict"),
        at_ai({"properties": {"gist": {"type": "keyword", "index": False}}}, dynamic="strict"),
    ],
)
def test_accepted(index):
    assert objection("plant", index, "ai.gist") is None
