"""What in a query is not words: quotes, a leading minus, OR and AND. Whatever is malformed is text."""

import re
from dataclasses import dataclass

from summarizer.text.normalization import normalize

_QUOTED = '["“][^"“”]+["”]|「[^「」]+」'
# A minus before a digit is a sign: -20℃. A Japanese keyboard types it as ー, which starts no word.
_ITEM = re.compile(rf'((?<![^ ])[-−ー](?=["“「]|[^\W\d_]))?(?:({_QUOTED})|((?:(?!{_QUOTED})[^ ])+))')


@dataclass(frozen=True, slots=True)
class Typed:
    """Normalized text: what stood between two spaces, or in quotes."""

    text: str
    is_quoted: bool = False


_OR, _AND = (Typed("OR"), False), (Typed("AND"), False)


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
    groups: list[list[Typed]] = []
    joins = False
    for at, (item, is_excluded) in enumerate(items):
        sides = items[at - 1 : at] + items[at + 1 : at + 2] if at else []
        is_between = len(sides) == 2 and _OR not in sides and _AND not in sides
        if items[at] == _AND and is_between:
            continue
        if items[at] == _OR and is_between and not any(minus for _, minus in sides):
            joins = True
        elif joins:
            groups[-1].append(item)
            joins = False
        elif not is_excluded:
            groups.append([item])
    return Syntax(tuple(map(tuple, groups)), tuple(item for item, is_excluded in items if is_excluded))
