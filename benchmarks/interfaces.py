"""Every command and endpoint on a small and a large store, on SQLite and on Elasticsearch, as one table.

    make servers; set -a; . .servers/env; python -m benchmarks.interfaces DATA --keep FOLDER

Times are by the clock, and a command's include its start-up. Each is the median of some rounds through all the cases,
which together leave a store as they found it. FOLDER keeps the times too, so a table can be made in several runs.
"""

import argparse
import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import stores
from benchmarks.field_reports import reports, write_reports
from benchmarks.running import Client, Installation
from summarizer.jsonl import read_rows
from tests.support.servers import Server, address
from training.corpora import HERE

# About one report in ten has each of the first two, and one in 500 the last.
QUERIES = ("墜落", "ブレーキ", "フォークリフト 転倒")
NEW = 1_000
REQUEST_ROUNDS = 2  # for each query, after one that is not timed


@dataclass(frozen=True, eq=False)
class Case:
    """`line` is a command's arguments or a request. One that takes minutes on a large store is `long`.

    A command that runs until it is stopped is timed until its log matches `ready`.
    """

    line: str
    note: str = ""
    body: object = None
    long: bool = False
    ready: str = ""

    @property
    def is_request(self) -> bool:
        return self.line[0].isupper()

    @property
    def label(self) -> str:
        return f"`{self.line}`" + f", {self.note}" * bool(self.note)


_IDS = [f"r{number}" for number in range(50)]
CASES = (
    Case("--help"),
    Case("demo"),
    Case("summarize FEW", "50 reports"),
    Case("search QUERY"),
    Case("patterns QUERY"),
    Case("similar ID"),
    Case("show ID"),
    Case("status"),
    Case("follow add OTHER"),
    Case("follow list"),
    Case("follow remove other"),
    Case("follow sync plant", "idle"),
    Case("refresh", "idle"),
    Case("topic add QUERY"),
    Case("topic list"),
    Case("digest"),
    Case("brief 脚立 -o BRIEF --overwrite"),
    Case("topic remove QUERY"),
    Case("index NEW", f"{NEW:,} reports"),
    Case("index NEW", "again"),
    Case("refresh", f"those {NEW:,}"),
    Case("delete NEW_IDS", f"those {NEW:,}"),
    Case("worker", "until it is ready", ready=r"matome-\d+@\S+ ready"),
    Case("scheduler", "likewise", ready="The next pass"),
    Case("export", long=True),
    Case("reindex", long=True),
    Case("train card MARKED", "160 reports", long=True),
    Case("train card --reset", long=True),
    Case("evaluate REFERENCED", "100 articles"),
    Case("train filter LINED", "100 notices"),
    Case("train compressor REFERENCED", "100 articles"),
    Case("train parser TREES", "1,000 sentences"),
    Case("GET /api/health"),
    Case("GET /api/ready"),
    Case("GET /api/search?q=QUERY"),
    Case("GET /api/search", "no words"),
    Case("GET /api/search?q=QUERY&since=2024"),
    Case("GET /api/patterns?q=QUERY"),
    Case("POST /api/patterns", "50 ids", {"ids": _IDS}),
    Case("GET /api/similar?id=ID"),
    Case("POST /api/similar", body={"text": "TEXT"}),
    Case("POST /api/summarize", "50 ids", {"ids": _IDS}),
    Case("POST /api/summarize/report", body={"document": {"body": "TEXT"}}),
    Case("GET /api/documents/ID"),
    Case("PUT /api/documents/new", body={"body": "TEXT"}),
    Case("POST /api/jobs", body={"kind": "report", "id": "new"}),
    Case("GET /api/jobs/report/new"),
    Case("DELETE /api/documents/new"),
    Case("POST /api/topics", body={"query": "QUERY"}),
    Case("GET /api/topics"),
    Case("GET /api/topics/TOPIC"),
    Case("GET /api/digest?limit=50"),
    Case("GET /api/feed?topic=TOPIC"),
    Case("GET /api/brief?q=脚立"),
    Case("GET /topics"),
    Case("GET /topics/TOPIC"),
    Case("DELETE /api/topics/TOPIC"),
    Case("POST /topics?q=QUERY"),
    Case("POST /topics/TOPIC/length?max_chars=200"),
    Case("GET /topics/TOPIC/remove"),
    Case("POST /topics/TOPIC/remove"),
    Case("POST /jobs/report?id=ID"),
    Case("GET /jobs/report?id=ID"),
    Case("GET /brief?q=脚立"),
    Case("GET /sign-in"),
    Case("POST /sign-in"),
    Case("POST /sign-out"),
    Case("GET /static/page.css"),
    Case("GET /?q=QUERY"),
    Case("GET /", "no words"),
    Case("GET /document?id=ID"),
    Case("GET /status"),
    Case("POST /api/train/card", "160 reports", {"rows": "MARKED"}, long=True),
    Case("DELETE /api/train/card", long=True),
)
_JOBS = {
    "GET /api/jobs/report/new": "/api/jobs/report/new",
    "POST /jobs/report?id=ID": "/api/jobs/report/ID",
    **{case.line: "/api/jobs/topic/TOPIC" for case in CASES if re.match(r"POST (/api)?/topics(?!.*remove)", case.line)},
}
SERVE = Case("serve", "until it answers")


def time_commands(matome: Installation, cases: list[Case], values: Mapping[str, str]) -> Iterator[tuple[Case, float]]:
    for case in cases:
        words = [values.get(word, word) for word in case.line.split()]
        if words[-1] == "OTHER":
            words[-1:] = values["SOURCE"], "--name=other", "--cluster=PLANT", "--prefix=other-", "--body=body"
        elif words[-1] == "NEW_IDS":
            words[-1:] = (f"new{number}" for number in range(NEW))
        if case.ready:
            started, queue = time.perf_counter(), {"MATOME_BROKER": address("MATOME_TEST_REDIS")}
            with replace(matome, settings={**matome.settings, **queue}).started(case.ready, *words):
                yield case, time.perf_counter() - started
        else:
            yield case, matome.run(*words)


def time_requests(client: Client, cases: list[Case], values: dict[str, str]) -> Iterator[tuple[Case, float]]:
    def filled(text: str, escape: bool = False) -> str:
        return re.sub(
            "|".join(values), lambda name: json.dumps(values[name[0]])[1:-1] if escape else values[name[0]], text
        )

    for case in cases:
        method, target = case.line.split()
        body = json.loads(filled(json.dumps(case.body), True))
        if case.line == "POST /api/train/card":
            body = {"rows": [{key: row[key] for key in ("body", "roles")} for _, row in read_rows(Path(body["rows"]))]}
        started = time.perf_counter()
        answer = client.ask(method, filled(target), body)
        yield case, time.perf_counter() - started
        if case.line == "POST /api/topics":
            values["TOPIC"] = json.loads(answer)["id"]
        # A job left running would slow the next.
        while case.line in _JOBS and json.loads(client.ask("GET", filled(_JOBS[case.line])))["status"] == "pending":
            time.sleep(0.05)


def _first_rows(source: Path, target: Path, count: int) -> Path:
    target.parent.mkdir(exist_ok=True)
    with source.open("rb") as rows:
        target.write_bytes(b"".join(islice(rows, count)))
    return target


def measure(matome: Installation, cases: list[Case], data: Path, source: str) -> dict[str, float]:
    files = {
        "NEW": write_reports(data, matome.folder / "new.jsonl", NEW, "new"),
        "FEW": write_reports(data, matome.folder / "few.jsonl", 50),
        "BRIEF": matome.folder / "brief.xlsx",
        "REFERENCED": _first_rows(data / "eval" / "reports-news.jsonl", matome.folder / "referenced.jsonl", 100),
        "LINED": _first_rows(HERE / "written" / "office.jsonl", matome.folder / "lined.jsonl", 100),
        "TREES": _first_rows(data / "treebank" / "wac-train.jsonl", matome.folder / "trees" / "a.jsonl", 1000).parent,
        "SOURCE": source,
        "MARKED": data / "reports" / "written.jsonl",
    }
    rounds = [
        {name: str(path) for name, path in files.items()} | {"QUERY": query, "ID": f"r{number}", "TEXT": row["body"]}
        for number, (query, row) in enumerate(zip(QUERIES, islice(reports(data, "posted"), len(QUERIES)), strict=True))
    ]
    timed: list[tuple[Case, float]] = []
    for values in rounds:
        commands = [case for case in cases if not case.is_request and (values is rounds[0] or not case.long)]
        timed += time_commands(matome, commands, values)
    if requests := [case for case in cases if case.is_request]:
        with matome.serving() as server:
            client = Client(server.port)
            timed.append((SERVE, server.start_seconds))
            quick = [case for case in requests if not case.long]
            list(time_requests(client, quick, dict(rounds[0])))
            for values in rounds * REQUEST_ROUNDS:
                timed += time_requests(client, quick, dict(values))
            timed += time_requests(client, [case for case in requests if case.long], dict(rounds[0]))
    times = defaultdict(list)
    for case, seconds in timed:
        times[case.label].append(seconds)
    return {label: median(each) for label, each in times.items()}


def table(seconds: Mapping[str, Mapping[str, float]], sizes: Sequence[int]) -> Iterator[str]:
    """Milliseconds on the small store and on the large one, to two digits, and their ratio."""

    def cell(case: Case, engine: str) -> str:
        small, large = (seconds.get(f"{engine} {size}", {}).get(case.label) for size in sizes)
        spelled = (f"{float(f'{each * 1000:.2g}'):,g}" if each else "?" for each in (small, large))
        return "→".join(spelled) + (f" ×{large / small:.1f}" if small and large else "")

    yield f"| Interface | {' | '.join(stores.ENGINES)} |"
    yield "|---" * (len(stores.ENGINES) + 1) + "|"
    for case in sorted((*CASES, SERVE), key=lambda case: case.is_request):
        if any(case.label in each for each in seconds.values()):
            yield f"| {case.label} | {' | '.join(cell(case, engine) for engine in stores.ENGINES)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the stores for the next run")
    parser.add_argument("--sizes", type=int, nargs=2, default=(3_000, 300_000))
    parser.add_argument("--only", default="", metavar="PATTERN", help="the cases whose line matches; '^$' only builds")
    parser.add_argument("--engine", choices=stores.ENGINES, help="time only this one")
    parser.add_argument("--quick", action="store_true", help="leave out the cases that take minutes")
    arguments = parser.parse_args()
    data, server = arguments.data.resolve(), Server.named("elasticsearch")
    cases = [case for case in CASES if re.search(arguments.only, case.line) and not (case.long and arguments.quick)]
    with ExitStack() as stack:
        folder = (arguments.keep or Path(stack.enter_context(TemporaryDirectory()))).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if not arguments.keep:
            stack.callback(stores.drop, folder, server)
        kept = folder / "seconds.json"
        seconds = json.loads(kept.read_text()) if kept.exists() else {}
        for engine in [arguments.engine] if arguments.engine else stores.ENGINES:
            for size, matome in [(size, stores.built(data, folder, size, server, engine)) for size in arguments.sizes]:
                print(f"Timing {size:,} reports on {engine}.", file=sys.stderr)
                timed = measure(matome, cases, data, stores.source_index(folder, size))
                seconds.setdefault(f"{engine} {size}", {}).update(timed)
            kept.write_text(json.dumps(seconds))
    print(*table(seconds, arguments.sizes), sep="\n")


if __name__ == "__main__":
    main()
