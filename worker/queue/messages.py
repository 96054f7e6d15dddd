"""What passes through the broker, as plain values. This module loads no Celery."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from summarizer.errors import MatomeError

REPORTS, TOPIC, PASS = "matome.reports", "matome.topic", "matome.pass"


class BrokerError(MatomeError):
    """The broker did not answer, or refused. The message holds no password."""


@dataclass(frozen=True, slots=True)
class Worker:
    """`store` is where the worker finds its store, which need not be how others spell the same one."""

    name: str
    processes: int
    takes_awaited: bool
    takes_backlog: bool
    store: str


@dataclass(frozen=True, slots=True)
class QueueStatus:
    """`awaited` and `backlog` count waiting jobs. With an `error`, nothing else but `location` is known."""

    location: str
    workers: tuple[Worker, ...] = ()
    awaited: int = 0
    backlog: int = 0
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Receipt:
    """How a job ended: how many reports or topics it `handled`, and of those, how many it `stored` and `failed`."""

    handled: int = 0
    stored: int = 0
    failed: int = 0
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """One message: a task, its arguments, and the queue that it waits in."""

    id: str
    task: str
    arguments: Mapping[str, Any]
    queue: str
