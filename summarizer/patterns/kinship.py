"""What `kinship.toml` knows of words: their near-synonyms, and which predicates say enough without a subject."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from summarizer.text.claims import MARKS, Claim, claims_in
from summarizer.text.tokens import tokenizer_for


class Kinship(NamedTuple):
    """From each word to the first of its line. `predicates` also gives the subject that the word implies, if any."""

    predicates: dict[str, tuple[str, str]]
    of_people: dict[str, str]
    nouns: dict[str, str]
    anywhere: frozenset[str]
    outcomes: frozenset[str]
    accidents: frozenset[str]
    damage: frozenset[str]
    vague: frozenset[str]


@cache
def kinship() -> Kinship:
    """The table's words, spelled as claims spell them."""
    table = tomllib.loads(files(__package__).joinpath("kinship.toml").read_text("utf-8"))
    predicates, of_people = (
        [list(map(_claim, each.split())) for each in table[key]] for key in ("predicates", "of_people")
    )
    nouns = [list(map(_subject, line.split())) for line in table["nouns"]]
    return Kinship(
        {each.predicate: (first.predicate, first.subject) for first, *others in predicates for each in others},
        {each.predicate: first.predicate for first, *others in of_people for each in others},
        {each: first for first, *others in nouns for each in others},
        frozenset(map(_subject, table["anywhere"].split())),
        *(
            frozenset(_claim(each).predicate for each in table[key].split())
            for key in ("outcomes", "accidents", "damage", "vague")
        ),
    )


def _subject(noun: str) -> str:
    return _claim(f"{noun}が壊れる").subject


def _claim(phrase: str) -> Claim:
    words = tokenizer_for().words(phrase + "。")
    return claims_in(words, 0, len(words))[-1]


@lru_cache(maxsize=50_000)
def usual_form(predicate: str) -> tuple[str, str]:
    """The first of its near-synonyms, and the subject that it implies. A denial is like nothing but a denial."""
    term = predicate.strip(MARKS)
    first, subject = kinship().predicates.get(term, (term, ""))
    return predicate.replace(term, first), subject


@lru_cache(maxsize=50_000)
def usual_noun(subject: str) -> str:
    """The first of its synonyms. An object keeps its を."""
    noun = subject.removesuffix("を")
    return kinship().nouns.get(noun, noun) + subject[len(noun) :]
