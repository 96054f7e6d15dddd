"""Why a report or a saved topic has no summary, as it is put on record."""

from indexer.documents import well_formed
from summarizer.errors import Message

_DETAIL_CHARS = 300


def raised(error: Exception) -> Message:
    return Message("{error}: {detail}", error=type(error).__name__, detail=_short(str(error)))


def refused(reason: str) -> Message:
    return Message("The store refused the summary: {detail}", detail=_short(reason))


def _short(detail: str) -> str:
    return well_formed(detail[:_DETAIL_CHARS])
