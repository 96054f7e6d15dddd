"""The sources that the role model learns from. Public texts are read from a data folder; only marks are kept here."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Any

from summarizer.jsonl import read_rows
from summarizer.roles.examples import ROLE_NAMES, Example, marked_row, read_marked
from summarizer.roles.labels import Role
from summarizer.text.sentences import split_sentences

HERE = Path(__file__).parent
# The recalls are many and all alike, and would swamp the rest.
RECALLS = 500
_IN_RECALLS = frozenset([Role.EVENT, Role.CAUSE, Role.POINT])
_ROTATED = 0.2
_OPENING = 60


def marked_sources(data: Path) -> dict[str, list[Example]]:
    lines = {row["id"]: row for _, row in read_rows(HERE / "marks" / "recalls.jsonl")}
    rows = random.Random(0).sample(list(read_rows(data / "reports" / "recalls.jsonl")), RECALLS)
    recalls = [_example(place, row | lines.get(row["id"], {})) for place, row in rows]
    news, taken = _marked(HERE / "marks" / "news.jsonl", data / "news.jsonl"), _evaluated(data)
    written = {path.stem: _marked(path) for path in sorted((HERE / "written").glob("*.jsonl"))}
    return {
        "accidents": _marked(HERE / "marks" / "accidents.jsonl", data / "reports" / "accidents.jsonl"),
        "news": [replace(each, headline="") if each.body[:_OPENING] in taken else each for each in news],
        "recalls": [replace(each, weight=0.5, roles=_IN_RECALLS) for each in recalls],
        "trades": read_marked(data / "reports" / "written.jsonl"),
        **written,
    }


def bodies_by_id(data: Path) -> dict[str, str]:
    """Of all the field reports, and of the news."""
    public = [data / f"{name}.jsonl" for name in ("reports/accidents", "reports/recalls", "news")]
    paths = [*public, *HERE.glob("written/*.jsonl"), *HERE.glob("held_out/*.jsonl")]
    return {row["id"]: row["body"] for path in paths for _, row in read_rows(path)}


def headlined(data: Path, half: int = 0) -> list[Example]:
    """The news that no evaluation case has, and the even-numbered cases, or the odd. The others are for measuring."""
    cases = {name: [row for _, row in read_rows(data / "eval" / f"reports-{name}.jsonl")] for name in ("news", "blog")}
    taken = _evaluated(data)
    marked = {row["id"] for _, row in read_rows(HERE / "marks" / "news.jsonl")}
    pairs = [
        (row["body"], row["title"])
        for _, row in read_rows(data / "news.jsonl")
        if row["body"][:_OPENING] not in taken and row["id"] not in marked
    ]
    news, blogs = (
        [(case["documents"][0]["body"], case["reference"]) for case in each[half::2]] for each in cases.values()
    )
    chance = random.Random(0)
    # Hardly any of the blogs tells of a trouble. Of the news, that is not known.
    return [
        Example(_rotated(body, chance), roles=frozenset(roles), headline=headline, weight=weight)
        for texts, roles, weight in ((pairs + news, (), 1), (blogs, (Role.EVENT, Role.HARM, Role.POINT), 2))
        for body, headline in texts
    ]


def _evaluated(data: Path) -> set[str]:
    """The openings of the articles whose headlines are an evaluation set's references."""
    cases = [case for name in ("reports", "topics") for _, case in read_rows(data / "eval" / f"{name}-news.jsonl")]
    return {document["body"][:_OPENING] for case in cases for document in case["documents"]}


def _rotated(body: str, chance: random.Random) -> str:
    """Some texts have their halves swapped, so that an opening must earn its weight."""
    sentences = split_sentences(body)
    if chance.random() >= _ROTATED or len(sentences) < 2:
        return body
    middle = sentences[chance.randrange(1, len(sentences))].start
    return body[middle:] + "\n" + body[:middle]


def _marked(marks: Path, texts: Path | None = None) -> list[Example]:
    public = {row["id"]: row for _, row in read_rows(texts)} if texts else {}
    return [_example(place, public.get(row["id"], {}) | row) for place, row in read_rows(marks)]


def _example(place: str, row: dict[str, Any]) -> Example:
    roles = frozenset(Role) - {ROLE_NAMES[name] for name in row.get("disputed", ())}
    line, core = (tuple(map(tuple, row.get(name, ()))) for name in ("line", "core"))
    return replace(marked_row(place, row), roles=roles, headline=row.get("title", ""), line=line, core=core)
