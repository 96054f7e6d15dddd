"""Why a report or a saved topic has no summary, as it is put on record."""

from indexer.child import NoProcessError, ProcessLostError, TimeLimitError
from indexer.store.protocol import StoreError
from summarizer.document import well_formed
from summarizer.errors import Message

# These leave a job pending: they are not, or not yet, known to be its fault.
UNSETTLED = (NoProcessError, ProcessLostError, StoreError)

_DETAIL_CHARS = 300


def raised(error: Exception) -> Message:
    if isinstance(error, TimeLimitError):
        return Message("No summary was ready after {seconds:g} seconds.", seconds=error.message.values["seconds"])
    return Message("{error}: {detail}", error=type(error).__name__, detail=_short(str(error)))


def refused(reason: str) -> Message:
    return Message("The store refused the summary: {detail}", detail=_short(reason))


def _short(detail: str) -> str:
    return well_formed(detail[:_DETAIL_CHARS])
