"""Which worker has which job in hand, and until when. Times are Redis's, so the workers' clocks need not agree."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from typing import Any

from worker.queue.messages import Job


class Leases:
    def __init__(
        self, redis: Any, prefix: str, seconds: float, explained: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._redis, self._seconds, self._explained = redis, seconds, explained
        self._ends, self._jobs = f"{prefix}leases", f"{prefix}leased-jobs"

    def take(self, holder: str, job: Job) -> None:
        with self._explained():
            lease, end = _lease(holder, job.id), self._now() + self._seconds
            pipe = self._redis.pipeline().hset(self._jobs, lease, json.dumps(asdict(job)))
            pipe.zadd(self._ends, {lease: end}).execute()

    def renew(self, holder: str, job_ids: Sequence[str]) -> None:
        if job_ids:
            with self._explained():
                leases = (_lease(holder, job_id) for job_id in job_ids)
                self._redis.zadd(self._ends, dict.fromkeys(leases, self._now() + self._seconds), xx=True)

    def expire(self, holder: str, job_id: str) -> None:
        with self._explained():
            self._redis.zadd(self._ends, {_lease(holder, job_id): 0}, xx=True)

    def release(self, holder: str, job_id: str) -> None:
        with self._explained():
            self._remove(_lease(holder, job_id))

    def keep_only(self, holder: str, job_ids: Sequence[str]) -> None:
        for its_holder, job_id in self.held():
            if its_holder == holder and job_id not in job_ids:
                self.release(holder, job_id)

    def held(self) -> list[tuple[str, str]]:
        """The holder and the job's id of every lease, run out or not."""
        with self._explained():
            return [tuple(json.loads(lease)) for lease in self._redis.zrange(self._ends, 0, -1)]

    def running(self) -> list[Job]:
        """The jobs whose lease has not run out."""
        with self._explained():
            leases = self._redis.zrange(self._ends, self._now(), "+inf", byscore=True)
            return [Job(**json.loads(job)) for job in self._redis.hmget(self._jobs, leases) if job] if leases else []

    def reclaim(self) -> Iterator[Job]:
        """The jobs whose lease has run out. Of several callers, one gets each."""
        with self._explained():
            for lease in self._redis.zrange(self._ends, 0, self._now(), byscore=True):
                if job := self._remove(lease):
                    yield Job(**json.loads(job))

    def _remove(self, lease: str) -> Any:
        return (
            self._redis.pipeline().hget(self._jobs, lease).hdel(self._jobs, lease).zrem(self._ends, lease).execute()[0]
        )

    def _now(self) -> float:
        seconds, microseconds = self._redis.time()
        return float(seconds + microseconds / 1e6)


def _lease(holder: str, job_id: str) -> str:
    return json.dumps([holder, job_id])
