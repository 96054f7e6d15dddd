"""The nightly pass, on time.

What has been run is kept in the store. So a night that was missed is made up for once, and two schedulers
start one pass between them.
"""

import datetime
import logging
import time
from collections.abc import Callable
from typing import NoReturn

from indexer.store.protocol import Store
from indexer.store.records import now
from summarizer.errors import MatomeError
from worker.jobs.passes import PassResult, is_in_use
from worker.settings import ScheduleSettings

MAX_TRIES = 4
RETRY_AFTER = datetime.timedelta(minutes=15)
_LONGEST_SLEEP_SECONDS = 30
_KEY = "schedule"

log = logging.getLogger(__name__)


def run_scheduler(store: Store, schedule: ScheduleSettings, run_pass: Callable[[], PassResult]) -> NoReturn:
    started, complaint = now(), None
    log.info("The next pass is at %s.", due_times(schedule, started)[1].astimezone(schedule.timezone).isoformat())
    while True:
        moment = now()
        try:
            run_if_due(store, schedule, run_pass, started, moment)
            complaint = None
        except MatomeError as error:
            if complaint != (complaint := str(error)):
                log.error("%s", error)
        except Exception:
            log.exception("The pass failed.")
        # Short sleeps, since the clock may be set and the machine suspended.
        time.sleep(min(max(due_times(schedule, moment)[1].timestamp() - time.time(), 0), _LONGEST_SLEEP_SECONDS))


def due_times(schedule: ScheduleSettings, moment: datetime.datetime) -> tuple[datetime.datetime, datetime.datetime]:
    """The last time that a pass was due at or before `moment`, and the next, in UTC."""
    today = moment.astimezone(schedule.timezone).date()
    days = (today + datetime.timedelta(days=offset) for offset in range(-2, 3))
    times = [
        datetime.datetime.combine(day, schedule.schedule, schedule.timezone).astimezone(datetime.UTC) for day in days
    ]
    return max(each for each in times if each <= moment), min(each for each in times if each > moment)


def run_if_due(
    store: Store,
    schedule: ScheduleSettings,
    run_pass: Callable[[], PassResult],
    started: datetime.datetime,
    moment: datetime.datetime,
) -> None:
    """Run the pass if one has come due since the last try, or that try did not end and it is time for another."""
    if not is_in_use(store):
        return
    if store.note(_KEY) is None:
        store.put_note(_KEY, {"tried_at": started.isoformat(), "tries_left": 0}, None)
    if (note := store.note(_KEY)) is None:
        return
    tried_at = datetime.datetime.fromisoformat(note.value["tried_at"])
    if tried_at < due_times(schedule, moment)[0]:
        tries = MAX_TRIES
    else:
        tries = note.value["tries_left"] if moment >= tried_at + RETRY_AFTER else 0
    claim = {"tried_at": moment.isoformat(), "tries_left": tries - 1}
    if not tries or not store.put_note(_KEY, claim, note.version):
        return
    log.info("The pass begins.")
    result = run_pass()
    log.info("The pass has ended: %s.", result.line)
    for source in result.sources:
        log.info("%s", source.line)
        for complaint in source.complaints:
            log.error("%s", complaint)
    if (note := store.note(_KEY)) and note.value == claim:
        store.put_note(_KEY, claim | {"tries_left": 0}, note.version)
