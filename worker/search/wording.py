"""Tells a person what was searched for, where that is not simply what was typed."""

from collections.abc import Iterator
from dataclasses import dataclass

from indexer.store.protocol import Store
from summarizer.errors import Message
from summarizer.query.asking import Asked
from summarizer.query.conditions import Condition, all_of, any_of
from summarizer.query.plan import Plan
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from worker.search.nearest import nearest_word

ANY_WORD = Message("No document has all of these words. These have some of them.")

_MAX_CORRECTED_WORDS = 3


@dataclass(frozen=True, slots=True)
class Remarks:
    """`suggestions` are whole queries, each with a word changed for the nearest that the store has, or left out."""

    notices: tuple[Message, ...] = ()
    suggestions: tuple[str, ...] = ()


def remarks_on(store: Store, text: str, plan: Plan, tokenizer: Tokenizer, *, is_in_store: bool) -> Remarks:
    """`is_in_store`: some document has all of the query. Then only a word beside an OR can have found nothing."""
    notices = [notice for word in (*plan.words, *plan.excluded) for notice in _readings(word)]
    if plan.ignored:
        notices.append(Message("Left out, as it holds no word to search for: {text}", text=" ".join(plan.ignored)))
    doubted = [word for group in plan.groups for word in group if len(group) > 1 or not is_in_store]
    conditions = list({each: None for word in doubted for each in (word.condition, *(p.condition for p in word.parts))})
    counts = dict(zip(conditions, store.counts(conditions), strict=True)) if conditions else {}
    suggestions: list[str] = []
    for number, word in enumerate(each for each in doubted if not counts[each.condition]):
        absent = [part.text for part in word.parts if not counts[part.condition]]
        notices += (Message("No document has “{word}”.", word=each) for each in absent or [word.text])
        if number < _MAX_CORRECTED_WORDS and not word.typed.is_quoted:
            suggestions += _corrected(store, normalize(text).text, word, absent, tokenizer)
    if wider := _without_generic_words(store, normalize(text).text, plan):
        notices.append(wider[0])
        suggestions.insert(0, wider[1])
    return Remarks(tuple(dict.fromkeys(notices)), tuple(dict.fromkeys(suggestions)))


def _readings(word: Asked) -> Iterator[Message]:
    typed = word.typed.text.strip()
    if len(word.parts) > 1 or word.text != typed:
        searched = " + ".join(part.text for part in word.parts)
        yield Message("“{word}” was searched as: {words}", word=typed, words=searched)
    for part in word.parts:
        if others := [each for each in part.synonyms if each != part.text]:
            yield Message("Synonyms searched for “{word}”: {words}", word=part.text, words=", ".join(others))


def _without_generic_words(store: Store, query: str, plan: Plan) -> tuple[Message, str] | None:
    """The wider query, where they hide most of its hits: few reports of a forklift's accident say 事故."""
    generic: list[str] = []
    rest: list[Condition] = []
    for word, *others in plan.groups:
        if others or word.typed.is_quoted or not any(part.is_generic for part in word.parts):
            rest.append(any_of(each.condition for each in (word, *others)))
            continue
        kept = [part for part in word.parts if not part.is_generic]
        generic += [part.text for part in word.parts if part.is_generic]
        rest += [part.condition for part in kept]
        query = f" {query} ".replace(f" {word.typed.text} ", f" {' '.join(part.text for part in kept)} ")
    if not (generic and rest):
        return None
    found, wider = store.counts([all_of(plan.wanted), all_of(rest)])
    notice = Message("Most documents with the other words do not say “{word}”.", word=" ".join(generic))
    return (notice, " ".join([each for each in query.split() if each != "AND"])) if wider > 2 * found else None


def _corrected(store: Store, query: str, word: Asked, absent: list[str], tokenizer: Tokenizer) -> list[str]:
    for wrong in dict.fromkeys([word.text, *absent[:_MAX_CORRECTED_WORDS]]):
        if right := nearest_word(store, wrong, tokenizer):
            return [query.replace(word.typed.text, word.text.replace(wrong, right)).strip()]
    return []
