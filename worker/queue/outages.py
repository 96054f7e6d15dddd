"""Sitting out a restart of the store or the broker."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from indexer.store.protocol import StoreUnavailableError
from summarizer.errors import MatomeError
from worker.queue.messages import BrokerError

PATIENCE_SECONDS = 120
_LONGEST_PAUSE_SECONDS = 3

T = TypeVar("T")
log = logging.getLogger(__name__)


def outlast(step: Callable[[], T]) -> T:
    """Repeat `step` until the servers answer. The error with which it gives up is not one to wait on again."""
    deadline, pause = None, 0.25
    while True:
        try:
            return step()
        except (StoreUnavailableError, BrokerError) as error:
            if deadline is None:
                deadline = time.monotonic() + PATIENCE_SECONDS
                log.warning("%s Trying again for %d seconds.", error, PATIENCE_SECONDS)
            elif time.monotonic() >= deadline:
                raise MatomeError(
                    f"{error} Gave up after {PATIENCE_SECONDS} seconds; the work stays pending."
                ) from None
        time.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
