"""The trained parts of the paper's methods: the bundled ones, or a user's own."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from summarizer.errors import InputError
from summarizer.report.paper.svm import Svm
from summarizer.text.parser.parsing import MODEL_FILES, Parser, bundled_parser

LINE_FILTER_FILE = "line-filter.json"
COMPRESSOR_FILE = "compressor.json"
_BUNDLED = Path(__file__).with_name("model")


@dataclass(frozen=True, slots=True)
class Models:
    line_filter: Svm
    compressor: Svm
    parser: Parser

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """The models that `matome train` wrote into `folder`, and the bundled ones for the rest."""
        folder, bundled = Path(folder), bundled_models()
        found = {name for name in (LINE_FILTER_FILE, COMPRESSOR_FILE, *MODEL_FILES) if (folder / name).is_file()}
        if not found:
            raise InputError(f"There is no model in {folder}. Name the folder that `matome train` wrote to.")
        return cls(
            Svm.load(folder / LINE_FILTER_FILE) if LINE_FILTER_FILE in found else bundled.line_filter,
            Svm.load(folder / COMPRESSOR_FILE) if COMPRESSOR_FILE in found else bundled.compressor,
            Parser.load(folder) if found.intersection(MODEL_FILES) else bundled.parser,
        )


@cache
def bundled_models() -> Models:
    return Models(Svm.load(_BUNDLED / LINE_FILTER_FILE), Svm.load(_BUNDLED / COMPRESSOR_FILE), bundled_parser())
