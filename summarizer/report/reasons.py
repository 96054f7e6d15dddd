"""Why a report's summary is empty, or what it left out. The wording is fixed, so that a page can translate it."""

NO_TEXT = "The document has no text to summarize."
ONLY_BOILERPLATE = "The document has only greetings, notices or links."
NOTHING_FITS = "No sentence can be cut to this length without changing its meaning."
