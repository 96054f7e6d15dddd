"""The `matome` command with short timeouts, and a summarizer that a test can watch, hold and kill.

In the current folder, each report or topic that it begins adds a line to `runs`. It waits while a file `hold-ID`
exists. The report `poison` and the topic `毒物` kill their process, and the report `stuck` loops in native code.
With a file `doomed`, every job dies before it reaches a report.
"""

import os
import signal
import time
from pathlib import Path


def _begin(name):
    with Path("runs").open("a", encoding="utf-8") as runs:
        runs.write(f"{name} {os.getpid()}\n")
    while Path(f"hold-{name}").exists():
        time.sleep(0.02)
    if name in ("poison", "毒物", "doomed"):
        os.kill(os.getpid(), signal.SIGKILL)
    if name == "stuck":
        sum(range(10**15))


def _before(module, name, first):
    real = getattr(module, name)
    setattr(module, name, lambda *given, **options: first(*given) or real(*given, **options))


if __name__ == "__main__":
    from matome.cli import main
    from worker.jobs import topics
    from worker.queue import broker, delivery, outages

    broker.LEASE_SECONDS = 5
    delivery.SECONDS_PER_REPORT = float(os.environ.get("SECONDS_PER_REPORT", 600))
    outages.PATIENCE_SECONDS = int(os.environ.get("PATIENCE_SECONDS", 600))
    _before(delivery, "run_recipe", lambda document, _: _begin(document.id))
    _before(delivery, "summarize_reports", lambda *_: Path("doomed").exists() and _begin("doomed"))
    _before(topics, "summarize_found", lambda found, _: _begin(found.query.text))
    main()
