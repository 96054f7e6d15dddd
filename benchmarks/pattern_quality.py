"""How far the patterns agree with the ministry's accident types, and how often a rise is flagged.

The patterns see the texts alone. For rises, the dates are shuffled among all the accidents. Then each word's largest
pattern is tripled in the last third of the time, by copying its reports there.
"""

import argparse
import datetime
import hashlib
import random
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score

from summarizer.analysis import Analysis, analyze
from summarizer.document import Document
from summarizer.jsonl import read_rows
from summarizer.patterns import patterns_among
from summarizer.patterns.excess import Baseline, count_among
from summarizer.ranking.clustering import fast_spectral
from summarizer.ranking.vectors import count_vectors, unit_vectors
from summarizer.roles.labels import Role
from summarizer.text.tokens import tokenizer_for

WORDS = "フォークリフト トラック クレーン はしご 足場 ドラグ・ショベル コンベア 伐倒 屋根 清掃 解体 点検"
SHUFFLES = 100


def by_spectral(analyses: Sequence[Analysis]) -> list[int]:
    """The paper's clusters over the same event clauses."""
    clauses = [" ".join(part.terms for part in each.parts if part.role == Role.EVENT).strip() for each in analyses]
    clusters: list[int] = fast_spectral(
        unit_vectors(count_vectors([each or "-" for each in clauses])[0]), 8, 4.5
    ).tolist()
    return clusters


def rises(dates: dict[str, datetime.date], groups: Sequence[Sequence[str]]) -> list[bool]:
    """The last group is the hits that are in no pattern."""
    *patterns, _ = days = [np.array([dates[id_].toordinal() for id_ in ids], dtype=np.int64) for ids in groups]
    baseline = Baseline.of(np.concatenate(days), count_among(list(dates.values())))
    return [baseline.is_rising(each, sum(map(len, patterns))) for each in patterns]


def tripled(dates: dict[str, datetime.date], groups: Sequence[Sequence[str]], draw: random.Random) -> bool:
    """Whether the first group rises once it has two more reports, on any recent days, for each in the last third."""
    first, last = min(dates.values()), max(dates.values())
    since = last - (last - first) / 3
    days = [day for day in dates.values() if day > since]
    recent = [id_ for id_ in groups[0] if dates[id_] > since]
    copies = {f"{id_}/{copy}": draw.choice(days) for id_ in recent for copy in (1, 2)}
    return rises(dates | copies, [[*groups[0], *copies], *groups[1:]])[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--words", nargs="+", default=WORDS.split())
    arguments, tokenizer, draw = parser.parse_args(), tokenizer_for(), random.Random(0)
    rows = [row for _, row in read_rows(arguments.data / "reports" / "accidents.jsonl")]
    days = [datetime.date.fromisoformat(row["date"]) for row in rows]
    shuffles = [
        dict(zip((row["id"] for row in rows), draw.sample(days, len(days)), strict=True)) for _ in range(SHUFFLES)
    ]
    figures: dict[str, list[float]] = {}
    for word in arguments.words:
        hits = [row for row in rows if word in row["body"]]
        documents = [Document(row["id"], row["body"]) for row in hits]
        analyses = [analyze(each, tokenizer) for each in documents]
        groups = [each.document_ids for each in patterns_among(documents, analyses, word, 8, tokenizer)]
        places = {id_: number for number, ids in enumerate(groups) for id_ in ids}
        types, ours = np.array([row["事故の型"] for row in hits]), np.array([places.get(row["id"], -1) for row in hits])
        groups.append(tuple(row["id"] for row in hits if row["id"] not in places))
        unseen = [int(hashlib.sha1(row["id"].encode()).hexdigest(), 16) % 20 >= 14 for row in hits]
        size = "50 reports or more" if len(groups[0]) >= 50 else "20 to 49" if len(groups[0]) >= 20 else "under 20"
        for name, value in {
            "agreement": adjusted_mutual_info_score(types, ours),
            "agreement among accidents that no model was trained on": adjusted_mutual_info_score(
                types[unseen], ours[unseen]
            ),
            "agreement of spectral clusters": adjusted_mutual_info_score(types, by_spectral(analyses)),
            "covered": len(places) / len(hits),
            "queries that flag a rise, dates shuffled": mean(any(rises(dates, groups)) for dates in shuffles),
            f"triplings found, in a pattern of {size}": mean(tripled(dates, groups, draw) for dates in shuffles),
        }.items():
            figures.setdefault(name, []).append(value)
    for name, values in sorted(figures.items()):
        print(f"{mean(values):.3f}  {name} ({len(values)} words)")


if __name__ == "__main__":
    main()
