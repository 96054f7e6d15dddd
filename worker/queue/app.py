"""The Celery app of a worker. Importing it needs a broker in the settings."""

import os

from celery.schedules import crontab

from summarizer.errors import InputError
from worker.queue.messages import PASS
from worker.queue.sending import open_broker
from worker.settings import ScheduleSettings

# The tasks, and numpy with them, are imported after this. Each pool process is to take one core.
for _variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(_variable, "1")

if (_opened := open_broker()) is None:
    raise InputError("A worker needs a broker: set MATOME_BROKER=redis://…. With none, `matome refresh` does the work.")
broker = _opened
_schedule = ScheduleSettings.load()

app = broker.celery()
app.conf.update(
    include=["worker.queue.tasks", "worker.queue.presence"],
    timezone=_schedule.timezone.key,
    beat_schedule={
        "nightly-pass": {
            "task": PASS,
            "schedule": crontab(hour=_schedule.schedule.hour, minute=_schedule.schedule.minute),
        }
    },
    matome_listed=True,
)
