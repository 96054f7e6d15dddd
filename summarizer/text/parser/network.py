"""A network with one hidden layer over named features, and its form on disk: plain arrays, no pickle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from summarizer.errors import InputError

Floats = NDArray[np.float32]


class Window:
    """The columns that a decision reads from the rows around its own, by offset. Each offset has its own weights."""

    MARGIN = 2
    """Rows of padding at each end of a sentence."""

    def __init__(self, columns: Mapping[int, Iterable[int]], start: int = 0) -> None:
        cells = [(view, offset, each) for view, offset in enumerate(columns, start) for each in columns[offset]]
        self._views, offsets, self._columns = np.array(cells).T[:, :, None]
        self._offsets = offsets + self.MARGIN
        self.end = start + len(columns)

    def inputs(self, rows: NDArray[np.intc], views: int) -> NDArray[np.intp]:
        """The active inputs of a network of so many views: a column for each row inside the margins."""
        width = rows.shape[1]
        cells = self._offsets * width + self._columns + np.arange(0, (len(rows) - 2 * self.MARGIN) * width, width)
        active: NDArray[np.intp] = rows.take(cells) * views + self._views
        return active


@dataclass(frozen=True, slots=True, eq=False)
class Network:
    """`embeddings` has a row for each name in each view; `dense` has one for each real-valued input.

    `embeddings` count in `step`s. Whole numbers take half the memory, and are summed faster.
    """

    names: tuple[str, ...]
    embeddings: Floats | NDArray[np.int16]
    dense: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: float
    step: float = 1

    def embed(self, inputs: NDArray[np.intp]) -> Floats:
        rows = self.embeddings.take(inputs, axis=0)
        summed: Floats = np.add.reduce(rows, dtype=rows.dtype) * np.float32(self.step)
        return summed

    def decide(self, hidden: Floats) -> NDArray[np.bool_]:
        """Yes or no for each row of summed inputs, which is overwritten."""
        hidden += self.hidden_bias
        answers: NDArray[np.bool_] = np.maximum(hidden, 0, out=hidden) @ self.output > -self.output_bias
        return answers

    def save(self, path: Path) -> None:
        step = np.abs(self.embeddings).max() / 127
        np.savez_compressed(
            path,
            names=np.frombuffer("\n".join(self.names).encode(), np.uint8),
            embeddings=np.round(self.embeddings / step).astype(np.int8),
            step=step * self.step,
            dense=self.dense,
            hidden_bias=self.hidden_bias,
            output=self.output,
            output_bias=self.output_bias,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path, allow_pickle=False) as arrays:
                return cls(
                    tuple(arrays["names"].tobytes().decode().split("\n")),
                    arrays["embeddings"].astype(np.int16),
                    arrays["dense"],
                    arrays["hidden_bias"],
                    arrays["output"],
                    float(arrays["output_bias"]),
                    float(arrays["step"]),
                )
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            raise InputError(f"{path} is missing or is not a model that `matome train parser` wrote.") from error
