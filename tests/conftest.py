import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])  # Child processes import tests.support.faults.
# A run that a shell put in the background ignores Ctrl-C, and so would every process that the tests send one to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

pytest_plugins = [
    "tests.support.tiers",
    "tests.support.servers",
    "tests.support.stores",
    "tests.support.traffic",
    "tests.support.browser",
    "tests.support.cli",
    "tests.support.following",
    "tests.support.workers",
]


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """No test sees the developer's settings, `.env` or store."""
    for name in list(os.environ):
        if name.startswith("MATOME_") and not name.startswith("MATOME_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("MATOME_STORE", str(tmp_path / "matome.db"))
    monkeypatch.chdir(tmp_path)
