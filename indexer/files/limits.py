"""How much of a file is read. The limits on one document are in `summarizer.document` and `indexer.documents`."""

MEGABYTE = 1024**2

MAX_LINE_CHARS = 16_000_000  # holds the longest document with every character escaped as \uXXXX
MAX_JSON_CHARS = 50_000_000
MAX_JSON_DEPTH = 100
MAX_HTML_CHARS = 20_000_000
MAX_HTML_DEPTH = 5_000
MAX_MARKDOWN_DEPTH = 100
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_WORD_XML_BYTES = 50 * MEGABYTE
MAX_PIPE_BYTES = 4096 * MEGABYTE
MAX_HEADER_ROW = 50
MAX_COLUMNS = 16_384  # Excel's own

# For the formats that a library reads whole.
MAX_READER_BYTES = 2048 * MEGABYTE
MAX_READER_SECONDS = 120
