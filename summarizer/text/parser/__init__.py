"""Bunsetsu and their dependencies, from the tokens of one sentence."""

from summarizer.text.parser.parsing import Bunsetsu, Parser, parse

__all__ = ["Bunsetsu", "Parser", "parse"]
