"""Why a topic summary is empty, or what it left out. The wording is fixed, so that a front end can translate it."""

NO_DOCUMENTS = "There are no documents to summarize."
NO_TEXT = "The documents have no sentence to summarize."
ONLY_BOILERPLATE = "The documents hold only greetings, links and other stock wording."
NOTHING_FITS = "No sentence fits in the length asked for."
TOO_MANY_SENTENCES = "The documents are very long, so the later parts of the longest were left out."
CLUSTERS_APPROXIMATED = "There were too many sentences for exact spectral clustering, so it was approximated."
