"""The errors whose message is meant for the user."""


class MatomeError(Exception):
    """A failure with a known cause. The message names the cause and, where there is one, the remedy."""


class InputError(MatomeError, ValueError):
    """A document, file, query or option that cannot be used as given."""


class LimitError(InputError):
    """Input past a stated limit."""
