"""Summaries measured against references. See docs/evaluation.md."""
