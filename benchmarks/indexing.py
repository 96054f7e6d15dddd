"""`matome index` on the news corpus and on ten times as much, beside a bare fugashi pass over the same text.

Each run is a process of its own, start-up included. Time is processor time, and memory the peak resident size.
"""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

BARE_PASS = """
import json, sys, fugashi
tagger = fugashi.Tagger()
for row in map(json.loads, open(sys.argv[1], encoding="utf-8")):
    for text in (row["title"], row["body"]):
        for node in tagger(text):
            node.feature
"""


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    megabytes: float


def cost_of(*arguments: str | Path, store: Path) -> Cost:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MATOME_")}
    environment["MATOME_STORE"] = str(store)
    child = subprocess.Popen([sys.executable, *arguments], env=environment, cwd=store.parent, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{arguments} failed.")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))


def write_copies(news: Path, target: Path, copies: int, articles: int | None) -> int:
    """Streamed, since a child's peak memory starts from its parent's."""
    count = 0
    with target.open("w", encoding="utf-8") as out:
        for copy in range(copies):
            with news.open(encoding="utf-8") as lines:
                for number, row in enumerate(map(json.loads, lines)):
                    if articles is None or number < articles:
                        out.write(json.dumps(row | {"id": f"{copy}-{row['id']}"}, ensure_ascii=False) + "\n")
                        count += 1
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, help="use only so many of the articles")
    arguments = parser.parse_args()
    indexing, bare = {}, {}
    with TemporaryDirectory() as folder:
        for copies in (1, 10):
            corpus, store = Path(folder, f"{copies}.jsonl"), Path(folder, f"{copies}.db")
            count = write_copies(arguments.data / "news.jsonl", corpus, copies, arguments.articles)
            indexing[copies] = cost_of("-m", "matome", "index", corpus, "--kind", "article", store=store)
            again = cost_of("-m", "matome", "index", corpus, "--kind", "article", store=store)
            bare[copies] = cost_of("-c", BARE_PASS, corpus, store=store)
            print(
                f"{count:,} documents: index {indexing[copies].seconds:.1f} s and {indexing[copies].megabytes:.0f} MB, "
                f"again unchanged {again.seconds:.1f} s, bare fugashi {bare[copies].seconds:.1f} s"
            )
    print(f"time, 10x / 1x: {indexing[10].seconds / indexing[1].seconds:.2f} (target: 12 at most)")
    print(f"peak memory, 10x / 1x: {indexing[10].megabytes / indexing[1].megabytes:.2f} (target: 1.5 at most)")
    for copies in (1, 10):
        ratio = indexing[copies].seconds / bare[copies].seconds
        print(f"index / bare fugashi, {copies}x: {ratio:.2f} (target: 4 at most)")


if __name__ == "__main__":
    main()
