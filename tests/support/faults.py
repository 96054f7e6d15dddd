"""The `matome` command with short timeouts, and a summarizer that a test can watch, hold and kill.

In the current folder, each report or topic that it begins adds a line to `runs`. It waits while a file `hold-ID`
exists. The report `poison` and the topic `毒物` kill their process, and the report `stuck` and the topic `無限` loop
in native code. With a file `doomed`, every job dies before it reaches a report.
"""

import os
import signal
import time
from pathlib import Path

from worker.local import runner

_REAL = {name: getattr(runner, name) for name in ("run_recipe", "summarize_found", "summarize_reports")}


def _begin(name):
    with Path("runs").open("a", encoding="utf-8") as runs:
        runs.write(f"{name} {os.getpid()}\n")
    while Path(f"hold-{name}").exists():
        time.sleep(0.02)
    if name in ("poison", "毒物", "doomed"):
        os.kill(os.getpid(), signal.SIGKILL)
    if name in ("stuck", "無限"):
        sum(range(10**15))


def run_recipe(documents, *rest, **options):
    for document in documents:
        _begin(document.id)
    return _REAL["run_recipe"](documents, *rest, **options)


def summarize_found(found, *rest, **options):
    _begin(found.query.text)
    return _REAL["summarize_found"](found, *rest, **options)


def summarize_reports(*given, **options):
    if Path("doomed").exists():
        _begin("doomed")
    return _REAL["summarize_reports"](*given, **options)


def install(patch=setattr):
    """In a test's own process, pass `monkeypatch.setattr`."""
    for name in _REAL:
        patch(runner, name, globals()[name])


def main():
    import matome.cli
    from worker.queue import broker, outages

    broker.LEASE_SECONDS = 5
    runner.SECONDS_PER_SUMMARY = float(os.environ.get("SECONDS_PER_SUMMARY", 600))
    outages.PATIENCE_SECONDS = int(os.environ.get("PATIENCE_SECONDS", 600))
    install()
    matome.cli.main()
