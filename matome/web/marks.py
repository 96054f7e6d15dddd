"""Users' text as HTML, with stretches marked. Offsets are Python's, so the browser never counts characters."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup, escape

from summarizer.summary import Span


class Style(NamedTuple):
    tag: str
    name: str


TERM = Style("mark", "term")
CITED = Style("mark", "cited")
KEPT = Style("span", "kept")
PRUNED = Style("del", "pruned")


def marked(text: str, *layers: tuple[Style, Iterable[Span]]) -> Markup:
    """Layers nest in the order given, and may cross. The first cited stretch is the anchor `#cited`."""
    depths: dict[int, list[int]] = {0: [0] * len(layers), len(text): [0] * len(layers)}
    for level, (_, spans) in enumerate(layers):
        for start, end in spans:
            if 0 <= start < end <= len(text):
                depths.setdefault(start, [0] * len(layers))[level] += 1
                depths.setdefault(end, [0] * len(layers))[level] -= 1

    html: list[str] = []
    opened: list[Style] = []
    depth, anchor = [0] * len(layers), ' id="cited"'
    for start, end in pairwise(sorted(depths)):
        depth = [a + b for a, b in zip(depth, depths[start], strict=True)]
        wanted = [style for (style, _), count in zip(layers, depth, strict=True) if count]
        while opened != wanted[: len(opened)]:
            html.append(f"</{opened.pop().tag}>")
        for style in wanted[len(opened) :]:
            html.append(f'<{style.tag} class="{style.name}"{anchor if style is CITED else ""}>')
            anchor = "" if style is CITED else anchor
            opened.append(style)
        html.append(escape(text[start:end]))
    return Markup("".join([*html, *(f"</{style.tag}>" for style in reversed(opened))]))
