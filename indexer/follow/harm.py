"""What an index's mapping and settings reveal about updating one field of its documents.

An update rebuilds the whole document from `_source`, so it loses whatever `_source` does not hold.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from indexer.follow.paths import filled_at, merged, values_at

_TEXT_TYPES = {"text", "keyword", "match_only_text", "search_as_you_type", "wildcard"}
_OPAQUE_TYPES = {"flattened", "flat_object"}
_REBUILT = "its _source is rebuilt from the index, not stored, so an update could alter or lose other fields."
_UNMAPPED = "its mapping is strict and has no field"

Json = Mapping[str, Any]


def objection(name: str, index: Json, *paths: str) -> str | None:
    """Why summaries must not be written to `paths` in this index (as `GET /name` describes it), if at all."""
    mappings, settings = index.get("mappings", {}), index.get("settings", {})
    of_fields = {path: reason for path in paths if (reason := _of_field(mappings, path))}
    missing = [path for path, reason in of_fields.items() if reason == _UNMAPPED]
    reasons = (
        *_of_index(name, index),
        *_of_source(mappings, settings),
        *_of_settings(settings),
        *(_missing(name, missing) if reason == _UNMAPPED else reason for reason in of_fields.values()),
    )
    return f"Summaries cannot be written to {name}: {reasons[0]}" if reasons else None


def _setting(settings: Json, name: str) -> str:
    return "".join(map(str, filled_at(settings, f"index.{name}"))).lower()


def _of_index(name: str, index: Json) -> Iterator[str]:
    if index.get("data_stream") or name.startswith(".ds-"):
        yield "it belongs to a data stream, whose documents are not meant to be updated."


def _of_source(mappings: Json, settings: Json) -> Iterator[str]:
    source = mappings.get("_source", {})
    mode = str(source.get("mode", "")).lower() or _setting(settings, "mapping.source.mode")
    if source.get("enabled") is False or mode == "disabled":
        yield "it keeps no _source, so its documents cannot be updated."
    if excluded := source.get("excludes"):
        yield f"its _source excludes {', '.join(excluded)}, and an update would make that unsearchable."
    if included := source.get("includes"):
        yield f"its _source includes only {', '.join(included)}, and an update would make the rest unsearchable."
    synthetic_by_default = _setting(settings, "mode") in ("logsdb", "time_series") and mode != "stored"
    if mode == "synthetic" or synthetic_by_default or _setting(settings, "derived_source.enabled") == "true":
        yield _REBUILT


def _of_settings(settings: Json) -> Iterator[str]:
    for name in ("default_pipeline", "final_pipeline"):
        if _setting(settings, name) not in ("", "_none"):
            yield f"it has an ingest pipeline (index.{name}), which an update may run again over the other fields."
    for name in ("blocks.write", "blocks.read_only", "blocks.read_only_allow_delete", "append_only.enabled"):
        if _setting(settings, name) == "true":
            yield f"index.{name} is set, so it takes no updates."


def _of_field(mappings: Json, path: str) -> str | None:
    if path in set(_copy_targets(mappings)) or values_at(mappings.get("runtime", {}), path):
        return f"the server fills {path} from other fields. Name a new field."
    parts, node = path.split("."), mappings
    dynamic = "true"
    for depth, part in enumerate(parts):
        kind = node.get("type", "object")
        if node.get("enabled") is False or kind in _OPAQUE_TYPES:
            return None
        if kind != "object":
            return f"{'.'.join(parts[:depth])} is mapped as {kind}, not as a plain object. Name another field."
        dynamic = str(node.get("dynamic", dynamic)).lower()
        properties, rest = node.get("properties", {}), ".".join(parts[depth:])
        if rest in properties:
            node = properties[rest]
            break
        if part not in properties:
            return _UNMAPPED if dynamic.startswith("strict") else None
        node = properties[part]
    if (kind := node.get("type", "object")) in _TEXT_TYPES or node.get("enabled") is False:
        return None
    return f"{path} is mapped as {kind}, which cannot hold a summary. Name a new field."


def _missing(name: str, paths: list[str]) -> str:
    request = f"PUT /{name}/_mapping {json.dumps(merged(map(_text_mapping, paths)), ensure_ascii=False)}"
    return f"{_UNMAPPED} {', '.join(paths)}. This request adds it:\n{request}"


def _text_mapping(path: str) -> Json:
    first, _, rest = path.partition(".")
    return {"properties": {first: _text_mapping(rest) if rest else {"type": "text"}}}


def _copy_targets(node: Json) -> Iterator[str]:
    for child in node.get("properties", {}).values():
        yield from filled_at(child, "copy_to")
        yield from _copy_targets(child)
