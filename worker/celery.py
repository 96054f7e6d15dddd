"""Where `celery --app worker` looks for the app."""

from worker.queue.app import app

__all__ = ["app"]
