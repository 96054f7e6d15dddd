"""Dotted paths into a `_source`, where `a.b` may be an object's field, an array's, or one key with a dot."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from summarizer.errors import InputError


def values_at(node: Any, path: str) -> list[Any] | None:
    """Every value at the path, with arrays spread and nulls dropped. None if the document has no such field."""
    found = list(_reach(node, path))
    return [value for value in _spread(found) if value is not None] if found else None


def _reach(node: Any, path: str) -> Iterator[Any]:
    for each in _spread([node]):
        if isinstance(each, Mapping):
            for key, value in each.items():
                if key == path:
                    yield value
                elif path.startswith(f"{key}."):
                    yield from _reach(value, path[len(key) + 1 :])


def _spread(values: list[Any]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list):
            yield from _spread(value)
        else:
            yield value


def filled_at(node: Any, path: str) -> list[Any]:
    """The values at the path, without the empty text that a loader may write for none."""
    return [value for value in values_at(node, path) or () if value != ""]


def leaf_paths(node: Any, prefix: str = "") -> set[str]:
    paths: set[str] = set()
    for each in _spread([node]):
        if isinstance(each, Mapping):
            paths.update(*(leaf_paths(value, f"{prefix}{key}.") for key, value in each.items()))
        else:
            paths.add(prefix[:-1])
    return paths


def merged(trees: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """One object with the branches of all, which name no leaf twice."""
    whole: dict[str, Any] = {}
    for tree in trees:
        for key, value in tree.items():
            whole[key] = merged([whole[key], value]) if key in whole else value
    return whole


def patch(node: Mapping[str, Any], path: str, text: str | None) -> dict[str, Any]:
    """The partial document that sets this one field, spelled the way that `node` spells its path.

    A partial update merges objects but replaces everything else, so it must meet nothing else on its way.
    """
    keys = [key for key in node if f"{path}.".startswith(f"{key}.")]
    key = max(keys, key=len, default=path.partition(".")[0])
    old = node.get(key)
    if key == path and isinstance(old, str | None):
        return {key: text}
    if key != path and isinstance(old, Mapping | None):
        return {key: patch(old or {}, path[len(key) + 1 :], text)}
    if key == path and old == []:
        return {key: text}
    raise InputError(f"its field {key} holds other data, which writing the summary would replace.")
