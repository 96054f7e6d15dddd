"""Which tests `make test` leaves to `make test-all`, and which run on both search engines."""

from pathlib import Path

import pytest

# A test that uses one of these, at any depth, is in the full tier. So is one that is marked `full`.
_OUTSIDE = {"server", "secured", "redis_url", "private_node", "own_redis", "browser", "compose"}
# Requests, answers and analysis differ between the engines. What is built on a store does not.
_ENGINES_DIFFER = [
    Path(__file__).parents[1] / folder for folder in ("indexer/store", "indexer/follow", "worker/search")
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if not _repeats_another_engine(item)]
    for item in items:
        if _OUTSIDE & set(item.fixturenames) or _engine(item) != "sqlite":
            item.add_marker("full")


def _engine(item):
    chosen = item.callspec.params if hasattr(item, "callspec") else {}
    return chosen.get("server") or chosen.get("store") or "sqlite"


def _repeats_another_engine(item):
    named = any("server" in mark.args[0] or "store" in mark.args[0] for mark in item.iter_markers("parametrize"))
    differs = item.get_closest_marker("both_engines") or any(map(item.path.is_relative_to, _ENGINES_DIFFER))
    return _engine(item) == "opensearch" and not (differs or named)
