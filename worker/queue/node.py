"""`matome worker`: a Celery worker for both queues, and beside it a small one kept for the awaited jobs alone."""

import logging
import os
import signal
import socket
import sys
import threading
import time

from celery.signals import worker_ready

from worker.queue.app import app, broker

_LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"


def run_worker(processes: int) -> int:
    """Work until told to stop, and return the exit status."""
    app.loader.import_default_modules()  # before the fork, so that all processes share the memory
    app.conf.update(worker_log_format=_LOG_FORMAT, worker_task_log_format=_LOG_FORMAT)
    for chatty in ("elastic_transport", "opensearch", "celery.worker.strategy"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    worker_ready.connect(_stop_on_hangup)
    leader = os.getpid()
    name = f"matome-{leader}@{socket.gethostname()}"
    if (reserve := os.fork()) == 0:
        app.conf.matome_listed = False
        threading.Thread(target=_follow, args=(leader,), daemon=True).start()
        sys.exit(_work(f"awaited-{name}", [broker.awaited], 1))
    try:
        return _work(name, [broker.awaited, broker.backlog], processes)
    finally:
        os.kill(reserve, signal.SIGTERM)
        os.waitpid(reserve, 0)


def _work(name: str, queues: list[str], processes: int) -> int:
    worker = app.Worker(
        hostname=name,
        queues=queues,
        concurrency=processes,
        pool="prefork",
        loglevel=logging.INFO,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)


def _follow(leader: int) -> None:
    while os.getppid() == leader:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)


def _stop_on_hangup(**_: object) -> None:
    """Celery would run the command line again, in each of the two workers."""
    signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGTERM))
