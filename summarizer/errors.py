"""The errors whose message is meant for the user, and the messages themselves."""

import json
from typing import Self


class Message(str):
    """An English sentence that keeps its `key` and `values`, by which a front end says it in another language.

    The key is the sentence with its `{placeholders}`. One with no values is its own key, and is taken as it is.
    """

    key: str
    values: dict[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        message = super().__new__(cls, key.format(**values) if values else key)
        message.key, message.values = key, values
        return message

    @classmethod
    def of(cls, text: str) -> Self:
        return text if isinstance(text, cls) else cls(text)


def pack_message(text: str | None) -> str | None:
    """The text to store, from which `unpack_message` gets the key and the values back."""
    if isinstance(text, Message) and text.values:
        return json.dumps({"key": text.key, "values": text.values}, ensure_ascii=False, default=str)
    return text


def unpack_message(stored: str | None) -> str | None:
    if stored and stored.startswith('{"key": '):
        packed = json.loads(stored)
        return Message(packed["key"], **packed["values"])
    return stored


class MatomeError(Exception):
    """A failure with a known cause. The message names the cause and, where there is one, the remedy.

    One that the page can show is raised with a key and values: `InputError("No row {n:,}.", n=n)`.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.message = Message(key, **values) if values else Message.of(key)
        super().__init__(self.message)


class InputError(MatomeError, ValueError):
    """A document, file, query or option that cannot be used as given."""


class LimitError(InputError):
    """Input past a stated limit."""
