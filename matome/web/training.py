"""The API's twin of `matome train card`."""

import threading
from contextlib import closing
from functools import partial
from typing import Any

from fastapi import Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from indexer.child import Child
from indexer.store import existing
from indexer.store.lessons import forget_lesson
from matome.web.api import new_router
from matome.web.refusals import overloaded
from matome.web.schemas import Text
from matome.web.site import ThisSite
from summarizer.roles.examples import marked_rows
from worker.jobs.teaching import learn, teach_store

SECONDS_TO_TRAIN = 900

router = new_router()
_one_at_a_time = threading.Lock()


class MarkedReport(BaseModel):
    body: Text
    roles: list[tuple[str, int, int]] = Field(description="Each is [ROLE, START, END], in code points of `body`.")


class TrainRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rows: list[MarkedReport] | None = Field(default=None, description="By default, the store's own labelled reports.")


class Accuracy(BaseModel):
    reports: int = Field(description="Those that were kept aside and mark the role.")
    before: float
    after: float
    taught: bool = Field(description="Whether the new model is now in force for the role.")


class Trained(BaseModel):
    reports: int
    accuracy: dict[str, Accuracy]
    kept: bool
    pending: int = Field(description="Reports that wait for the next pass.")


@router.post("/train/card", response_model=Trained)
def train_card(site: ThisSite, asked: TrainRequest | None = None) -> Response:
    """Adapt the model of roles, and keep it where it does better. Answers when done, which may take minutes."""
    rows: list[dict[str, Any]] | None = asked.model_dump(mode="json")["rows"] if asked else None
    examples = None if rows is None else marked_rows((f"rows.{n}", row) for n, row in enumerate(rows))
    if not _one_at_a_time.acquire(blocking=False):
        raise overloaded()
    try:
        # In a process of its own, so that searches go on.
        with closing(Child(SECONDS_TO_TRAIN)) as child:
            return JSONResponse(teach_store(existing(site.store), examples, partial(child.call, learn)).to_json())
    finally:
        _one_at_a_time.release()


@router.delete("/train/card", status_code=204)
def reset_card(site: ThisSite) -> None:
    """Go back to the bundled model."""
    forget_lesson(site.store)
