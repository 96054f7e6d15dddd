"""Every way in which a request fails, as a status, a code for programs and a message for people."""

import logging

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from indexer.store.protocol import StoreError
from summarizer.errors import InputError, LimitError, MatomeError

_log = logging.getLogger(__name__)

_PAST_A_LIMIT = ("too_long", "string_too_long", "less_than_equal")  # pydantic's names
_STATUSES = {
    "bad_request": 400,
    "host_not_allowed": 400,
    "unauthorized": 401,
    "origin_not_allowed": 403,
    "read_only": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "body_too_slow": 408,
    "held_by_another_source": 409,
    "body_too_large": 413,
    "invalid_input": 422,
    "limit_exceeded": 422,
    "too_many_guesses": 429,
    "internal_error": 500,
    "overloaded": 503,
    "store_unavailable": 503,
}


class Refusal(MatomeError):
    def __init__(self, code: str, key: str, /, **values: object) -> None:
        super().__init__(key, **values)
        self.code, self.status = code, _STATUSES[code]
        self.headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}.get(self.status, {})


def overloaded() -> Refusal:
    return Refusal("overloaded", "The server is busy. Try again in a moment.")


def no_document() -> Refusal:
    return Refusal("not_found", "No document has this id. It may have been deleted.")


def no_topic() -> Refusal:
    return Refusal("not_found", "No saved topic has this id. It may have been removed.")


def no_address() -> Refusal:
    return Refusal("not_found", "There is nothing at this address.")


def refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case LimitError():
            return Refusal("limit_exceeded", error.message)
        case InputError():
            return Refusal("invalid_input", error.message)
        case RequestValidationError(body=bytes()):
            return Refusal("invalid_input", "Send the body as JSON, with `Content-Type: application/json`.")
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, each['loc']))[:100]}: {each['msg']}" for each in error.errors()[:5])
            is_limit = all(each["type"] in _PAST_A_LIMIT for each in error.errors())
            return Refusal("limit_exceeded" if is_limit else "invalid_input", "{faults}", faults="; ".join(faults))
        case StoreError():
            # The cause names hosts, users and files, so it is for the operator's log alone.
            _log.error("%s", error)
            return Refusal("store_unavailable", "The store cannot be used just now. Try again in a moment.")
        case HTTPException(status_code=404):
            return no_address()
        case HTTPException(status_code=405):
            refusal = Refusal("method_not_allowed", "This address does not take that method.")
            refusal.headers.update(error.headers or {})
            return refusal
        case HTTPException():
            return Refusal("bad_request", "The request's body cannot be read. Send it in UTF-8.")
    return Refusal("internal_error", "Something went wrong in the server. Its log has the details.")
