"""The sources that the role model learns from. Public texts are read from a data folder; only marks are kept here."""

import random
from dataclasses import replace
from pathlib import Path

from summarizer.jsonl import read_rows
from summarizer.roles.examples import ROLE_NAMES, Example, marked_row, read_marked
from summarizer.roles.labels import Role
from summarizer.text.sentences import split_sentences

HERE = Path(__file__).parent
# The recalls are many and all alike, and would swamp the rest.
RECALLS = 500
_ROTATED = 0.2
_OPENING = 60


def marked_sources(data: Path) -> dict[str, list[Example]]:
    recalls = read_marked(data / "reports" / "recalls.jsonl")
    news, taken = _marked(HERE / "marks" / "news.jsonl", data / "news.jsonl"), _evaluated(data)
    written = {path.stem: _marked(path) for path in sorted((HERE / "written").glob("*.jsonl"))}
    return {
        "accidents": _marked(HERE / "marks" / "accidents.jsonl", data / "reports" / "accidents.jsonl"),
        "news": [replace(each, headline="") if each.body[:_OPENING] in taken else each for each in news],
        "recalls": [
            replace(each, weight=0.5, roles=each.roles | {Role.POINT})
            for each in random.Random(0).sample(recalls, RECALLS)
        ],
        "trades": read_marked(data / "reports" / "written.jsonl"),
        **written,
    }


def headlined(data: Path) -> list[Example]:
    """The news that no evaluation case has, and the even-numbered cases. The odd-numbered ones are for measuring."""
    cases = {name: [row for _, row in read_rows(data / "eval" / f"reports-{name}.jsonl")] for name in ("news", "blog")}
    taken = _evaluated(data)
    marked = {row["id"] for _, row in read_rows(HERE / "marks" / "news.jsonl")}
    pairs = [
        (row["body"], row["title"])
        for _, row in read_rows(data / "news.jsonl")
        if row["body"][:_OPENING] not in taken and row["id"] not in marked
    ]
    news, blogs = ([(case["documents"][0]["body"], case["reference"]) for case in each[::2]] for each in cases.values())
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
    found = []
    for place, row in read_rows(marks):
        example = marked_row(place, row := public.get(row["id"], {}) | row)
        roles = frozenset(Role) - {ROLE_NAMES[name] for name in row.get("disputed", ())}
        line, core = (tuple(map(tuple, row.get(name, ()))) for name in ("line", "core"))
        found.append(replace(example, roles=roles, headline=row.get("title", ""), line=line, core=core))
    return found
