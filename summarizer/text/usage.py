"""How a sentence uses each of its terms: the kind of word, and what follows it. One letter a mention."""

from collections.abc import Iterable

from summarizer.text.words import Role, Word

KINDS = ("noun", "name", "person", "time or unit", "predicate", "number", "year", "code")
PLACES = ("other", "before は", "before の", "in a compound")
FIRST_LETTER = ord("A")  # a letter is this, plus the kind times len(PLACES), plus the place

_NOUN, _NAME, _PERSON, _TIME, _PREDICATE, _NUMBER, _YEAR, _CODE = range(
    FIRST_LETTER, FIRST_LETTER + len(KINDS) * len(PLACES), len(PLACES)
)
_KIND_OF_ROLE = {
    Role.NAME: _NAME,
    Role.NUMBER: _NUMBER,
    **dict.fromkeys([Role.TIME, Role.COUNTER], _TIME),
    **dict.fromkeys([Role.VERB, Role.ADJECTIVE, Role.QUALITY], _PREDICATE),
}
_PLACE_BEFORE_ROLE = {Role.GENITIVE: 2, **dict.fromkeys([Role.NOUN, Role.NAME, Role.SUFFIX, Role.COUNTER], 3)}


def usage(words: list[Word], codes: Iterable[str]) -> str:
    """A letter for each word that has content, then for each code or number."""
    letters = [
        (_PERSON if word.fields[2] == "人名" else _KIND_OF_ROLE.get(word.role, _NOUN))
        + (0 if after is None else 1 if after.surface == "は" else _PLACE_BEFORE_ROLE.get(after.role, 0))
        for word, after in zip(words, [*words[1:], None], strict=False)
        if word.content
    ]
    letters += [_CODE if not code.isdigit() else _YEAR if len(code) == 4 else _NUMBER for code in codes]
    return bytes(letters).decode()


def names_in(terms: str, letters: str) -> list[str]:
    """The proper names among a sentence's terms, given their `usage`."""
    return [term for term, letter in zip(terms.split(), letters, strict=False) if _NAME <= ord(letter) < _TIME]
