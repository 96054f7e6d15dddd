"""The formats of a brief, apart from their writers, which take long to import."""

from typing import Literal

BriefFormat = Literal["xlsx", "docx", "md"]

MEDIA_TYPES: dict[BriefFormat, str] = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "md": "text/markdown",
}
