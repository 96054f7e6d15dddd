"""The single-document methods of Tatebayashi et al., as published. See docs/paper-methods.md."""

from summarizer.report.paper.extraction import DocumentFrequencies
from summarizer.report.paper.methods import summarize_by_paper
from summarizer.report.paper.models import Models

__all__ = ["DocumentFrequencies", "Models", "summarize_by_paper"]
