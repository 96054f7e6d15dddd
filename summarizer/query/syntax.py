"""The three things in a query that are not words: quotes, a leading minus, and OR. Whatever is malformed is text."""

import re
from dataclasses import dataclass

from summarizer.text.normalization import normalize

_QUOTED = '["“][^"“”]+["”]|「[^「」]+」'
# A minus before a digit is a sign: -20℃.
_ITEM = re.compile(rf'((?<![^ ])[-−](?=["“「]|[^\W\d_]))?(?:({_QUOTED})|((?:(?!{_QUOTED})[^ ])+))')


@dataclass(frozen=True, slots=True)
class Typed:
    """Normalized text: what stood between two spaces, or in quotes."""

    text: str
    is_quoted: bool = False


@dataclass(frozen=True, slots=True)
class Syntax:
    """A document must have one item of each group, and none that is excluded."""

    groups: tuple[tuple[Typed, ...], ...]
    excluded: tuple[Typed, ...]


def parse(query: str) -> Syntax:
    """OR binds tighter than a space: `漏水 配管 OR 継手` asks for 漏水 and one of the other two."""
    items = [
        (Typed(bare or quoted[1:-1], is_quoted=not bare), bool(minus))
        for minus, quoted, bare in _ITEM.findall(normalize(query).text)
    ]
    operator = (Typed("OR"), False)
    groups: list[list[Typed]] = []
    joins = False
    for at, (item, is_excluded) in enumerate(items):
        sides = items[at - 1 : at] + items[at + 1 : at + 2] if at else []
        if items[at] == operator and len(sides) == 2 and not any(side[1] or side == operator for side in sides):
            joins = True
        elif joins:
            groups[-1].append(item)
            joins = False
        elif not is_excluded:
            groups.append([item])
    return Syntax(tuple(map(tuple, groups)), tuple(item for item, is_excluded in items if is_excluded))
