"""A summarizer that a child process can import, and that one report kills."""

import os
import signal

from worker.jobs.recipe import run_recipe


def dies_on_poison(document, recipe):
    if document.id == "poison":
        os.kill(os.getpid(), signal.SIGKILL)
    return run_recipe(document, recipe)
