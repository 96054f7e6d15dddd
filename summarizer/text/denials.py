"""What a text denies, as keys, so that 着用していなかった and 着用していた do not find each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from summarizer.text.words import MAX_TERM_CHARS, Role, Word

_DENYING_PREFIXES = frozenset("不未無非")
_NOT_ONLY = frozenset(["だけ", "のみ", "ばかり"])
_IN_A_TAIL = frozenset([Role.AUXILIARY, Role.PARTICLE, Role.NEGATION])
_ENDS_A_CLAUSE = frozenset([Role.VERB, Role.AUXILIARY, Role.NEGATION])
_MAX_TAIL_WORDS, _MAX_CLAUSE_WORDS = 12, 30


def denied_key(predicate: str) -> str:
    return _key("¬", predicate)


def only_denied_key(predicate: str) -> str:
    return _key("¬¬", predicate)


def scope_key(noun: str, predicate: str, *, denied: bool) -> str:
    """In a text that both affirms and denies the predicate: that it does only the one of this noun."""
    return _key(noun, "¬" if denied else "⊢", predicate)


def _key(*parts: str) -> str:
    return "".join(parts)[:MAX_TERM_CHARS]


def denials(words: Sequence[Word]) -> set[int]:
    """The positions of the words that an odd number of negations follow: 着用しなければならない has two."""
    denied: set[int] = set()
    for at in [at for at, word in enumerate(words) if word.role == Role.NEGATION]:
        for before in range(at - 1, max(at - _MAX_TAIL_WORDS, -1), -1):
            word = words[before]
            if word.surface in _NOT_ONLY or not is_in_a_tail(word):
                denied ^= {before} if word.term and word.surface not in _NOT_ONLY else set()
                break
    return denied


def is_in_a_tail(word: Word) -> bool:
    """Whether the word can stand between a predicate and its negation, as in 走行することができない."""
    return word.role in _IN_A_TAIL or word.fields[5] == "事"


def nouns_before(words: Sequence[Word], at: int) -> Iterator[str]:
    """The terms of the clause that ends with the word at `at`, the nearest first."""
    for word in reversed(words[max(at - _MAX_CLAUSE_WORDS, 0) : at]):
        if word.role in _ENDS_A_CLAUSE:
            return
        if word.term and word.role != Role.OTHER:
            yield word.term


def denial_keys(sentences: Sequence[Sequence[Word]]) -> list[str]:
    places = [
        denials(words) | {at for at, word in enumerate(words[:-1], 1) if word.surface in _DENYING_PREFIXES}
        for words in sentences
    ]
    predicates = {
        term for words, denied in zip(sentences, places, strict=True) for at in denied if (term := words[at].term)
    }
    if not predicates:
        return []
    mentioned: set[str] = set()
    elliptical: set[str] = set()
    scopes: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)
    for words, denied in zip(sentences, places, strict=True):
        for at in [at for at, word in enumerate(words) if word.term in predicates]:
            predicate, nouns = words[at].term, set(nouns_before(words, at))
            if at not in denied:
                mentioned.add(predicate)
            if at in denied or any(word.role == Role.AUXILIARY for word in words[at + 1 : at + 2]):
                scopes[predicate, at in denied] |= nouns
                elliptical |= set() if nouns else {predicate}
    keys = [*map(denied_key, predicates), *map(only_denied_key, predicates - mentioned)]
    # Where a clause leaves its object unsaid, it may mean any of them.
    for predicate in mentioned - elliptical:
        for is_denied in (True, False):
            nouns = scopes[predicate, is_denied] - scopes[predicate, not is_denied]
            keys += [scope_key(noun, predicate, denied=is_denied) for noun in nouns]
    return sorted(keys)
