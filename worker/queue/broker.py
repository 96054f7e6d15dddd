"""Redis as the broker: Celery's settings for it, and the few short-lived keys of our own beside the queues.

Nothing here is a record of work to do. That is in the store, so Redis may be emptied at any moment.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import urlsplit

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from worker.queue.leases import Leases
from worker.queue.messages import BrokerError, Job, QueueStatus, Receipt, Worker

SOCKET_SECONDS = 2
# A live worker renews its presence, and its leases, several times within this.
LEASE_SECONDS = 30
_KEEP_SECONDS = 2 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Round:
    """What has become of the jobs sent under one ticket. `adrift` means that none is left in a queue or a worker."""

    receipts: tuple[Receipt, ...]
    queued: int
    adrift: bool


class Broker:
    """Connects when first used. One object serves any number of threads, and survives a fork."""

    def __init__(self, url: str, index: str) -> None:
        parts = urlsplit(url)
        if parts.scheme == "rediss" and "ssl_cert_reqs" not in parts.query:  # Celery's default checks no certificate
            url += f"{'&' if parts.query else '?'}ssl_cert_reqs=required"
        self.location = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self.awaited, self.backlog = f"{index}.awaited", f"{index}.backlog"
        self._url, self._prefix = url, f"{index}:"
        self._redis: Any = redis.Redis.from_url(
            url, socket_timeout=SOCKET_SECONDS, socket_connect_timeout=SOCKET_SECONDS, decode_responses=True
        )
        self.leases = Leases(self._redis, self._prefix, LEASE_SECONDS, self.explained)
        self._sender = self.celery(sender=True)

    def celery(self, *, sender: bool = False) -> Any:
        """A Celery app on this broker. A `sender` gives up at the first failure; a worker reconnects for ever."""
        app = Celery("matome", backend="disabled", set_as_current=not sender)
        app.conf.update(
            # These two outrank a CELERY_BROKER_URL that is meant for another program.
            broker_read_url=self._url,
            broker_write_url=self._url,
            broker_url=self._url,
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            broker_transport_options={
                "global_keyprefix": self._prefix,
                "queue_order_strategy": "priority",
                "priority_steps": [0],
                "ack_emulation": False,  # The leases bring back a dead worker's jobs.
                "socket_timeout": SOCKET_SECONDS if sender else LEASE_SECONDS,
                "socket_connect_timeout": SOCKET_SECONDS,
                "socket_keepalive": True,
            }
            | ({"max_retries": 0} if sender else {}),
            task_queues={name: {"exchange": name, "routing_key": name} for name in (self.awaited, self.backlog)},
            task_default_queue=self.backlog,
            task_publish_retry=not sender,
            task_ignore_result=True,
            task_acks_late=True,
            worker_prefetch_multiplier=1,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_enable_prefetch_count_reduction=False,
        )
        return app

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (redis.RedisError, OperationalError, OSError) as error:
            reason = str(error).rstrip(".")
            raise BrokerError(f"Cannot use the broker {self.location}: {reason}. Check MATOME_BROKER.") from None

    def publish(self, jobs: Iterable[Job], after_seconds: float | None = None) -> int:
        sent = 0
        with self._sender.connection_for_write() as connection:
            for job in jobs:
                with self.explained():
                    self._sender.send_task(
                        job.task,
                        kwargs=job.arguments,
                        task_id=job.id,
                        queue=job.queue,
                        countdown=after_seconds,
                        connection=connection,
                        ignore_result=True,
                    )
                sent += 1
        return sent

    def resend_expired(self) -> None:
        self.publish(self.leases.reclaim())

    def status(self) -> QueueStatus:
        workers, (awaited, backlog) = self.workers(), self._lengths(self.awaited, self.backlog)
        return QueueStatus(self.location, workers, awaited, backlog)

    def _lengths(self, *queues: str) -> tuple[int, ...]:
        with self.explained(), self._sender.connection_for_write() as connection:
            return tuple(connection.default_channel.queue_declare(queue).message_count for queue in queues)

    def workers(self) -> tuple[Worker, ...]:
        with self.explained():
            (now, _), seen = (
                self._redis.pipeline().time().zrange(self._key("workers"), 0, -1, withscores=True).execute()
            )
        workers = (Worker(**json.loads(worker)) for worker, when in seen if when > now - LEASE_SECONDS)
        return tuple(sorted(workers, key=lambda worker: worker.name))

    def announce(self, worker: Worker) -> None:
        with self.explained():
            key, (now, _) = self._key("workers"), self._redis.time()
            pipe = self._redis.pipeline().zadd(key, {json.dumps(asdict(worker)): now})
            pipe.zremrangebyscore(key, 0, now - LEASE_SECONDS).expire(key, LEASE_SECONDS).execute()

    def withdraw(self, worker: Worker) -> None:
        with self.explained():
            self._redis.zrem(self._key("workers"), json.dumps(asdict(worker)))

    def count_start(self, job_id: str) -> int:
        """How often the job has now begun without ending. Celery's own count misses the death of a whole worker."""
        with self.explained():
            key = self._key(f"starts:{job_id}")
            return int(self._redis.pipeline().incr(key).expire(key, _KEEP_SECONDS).execute()[0])

    def forgive_starts(self, job_id: str) -> None:
        with self.explained():
            self._redis.set(self._key(f"starts:{job_id}"), 1, ex=_KEEP_SECONDS)

    def end_job(self, job_id: str, ticket: str | None, receipt: Receipt) -> None:
        with self.explained():
            pipe = self._redis.pipeline().delete(self._key(f"starts:{job_id}"))
            if ticket:
                key = self._key(f"round:{ticket}")
                pipe.hsetnx(key, job_id, json.dumps(asdict(receipt))).expire(key, _KEEP_SECONDS)
            pipe.execute()

    def round(self, ticket: str) -> Round:
        # In the order in which a job passes through them, so that none slips between two readings.
        (queued,) = self._lengths(self.backlog)
        held = any(job_id.startswith(f"{ticket}/") for _, job_id in self.leases.held())
        with self.explained():
            receipts = self._redis.hvals(self._key(f"round:{ticket}"))
        return Round(tuple(Receipt(**json.loads(receipt)) for receipt in receipts), queued, not (queued or held))

    def _key(self, name: str) -> str:
        return self._prefix + name
