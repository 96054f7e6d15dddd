"""Text in, summary out: no network, database or settings."""
