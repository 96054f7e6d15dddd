"""A parsed sentence as the rules see it: its mood, and what stands under each phrase."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from summarizer.pruning import grammar
from summarizer.pruning.forms import LINKS, SUBJECTS, Form, Kind
from summarizer.pruning.phrases import is_a_theme

# A short sentence makes one point, and each modifier was put there to limit it. A long one piles description on an
# event, and may lose whatever leaves a true statement.
LONG_CHARS = 50
FRAMES = frozenset([Kind.SETTING, Kind.TIME, Kind.CONNECTIVE, Kind.SOURCE, Kind.CONDITION])
_OPENING_PHRASES = 4
_HEARSAY = "とのこと"


class Steps(NamedTuple):
    """The phrase at which a trouble begins, and all those that are in a step of it."""

    first: int
    phrases: Container[int]


class Parsed:
    """`steps` is None unless the sentence tells of a trouble.

    A `terse` reading of a long sentence may also give up, at a price, what only helps the reader: a subject that an
    earlier clause holds, a short modifier. It makes room for the harm and the cause.
    """

    def __init__(
        self, forms: Sequence[Form], heads: Sequence[int], *, long: bool, terse: bool, steps: Steps | None
    ) -> None:
        self.root, self.long, self.terse = len(forms) - 1, long, terse and long
        self._first_step, self._in_steps = steps or Steps(0, ())
        self._has_steps = steps is not None
        self.text = text = "".join([form.text for form in forms])
        self.is_past, self.denies_a_reason = is_past(forms), "わけ" in text or "ではな" in text
        ending = forms[-1].text if self.is_past else text[-12:]
        if text.endswith(_HEARSAY):  # this こと is no order, though what is passed on may be one
            ending = forms[-2].text.removesuffix("との") if len(forms) > 1 else ""
        self.is_order = bool(grammar.OBLIGATION.search(ending))
        self.may_happen = not self.is_order and (steps is not None or bool(grammar.POSSIBILITY.search(text[-14:])))
        self.is_factual = (self.is_past and not self.is_order) or (long and self.may_happen)
        is_told = (long or steps is not None) and self.is_past and not self.is_order
        self.forms = [_as_told(each) if each.kind == Kind.CONDITION else each for each in forms] if is_told else forms
        self.heads = list(heads)
        self.needs: dict[int, float] = {}  # as far as they have been asked for
        self.subject_odds: dict[tuple[int, int], float] = {}
        self.speaker = -1  # the topic of 青葉製作所は18日、 which holds to the end
        self._lift_frames()
        self.children: list[list[int]] = [[] for _ in forms]
        self.firsts = list(range(len(forms)))
        self.narrowing = [form.narrowing or form.ranked for form in forms]
        for at, head in enumerate(self.heads[:-1]):
            self.children[head].append(at)
            if self.firsts[at] < self.firsts[head]:
                self.firsts[head] = self.firsts[at]
            if self.narrowing[at] and not (long and forms[at].predicate):
                self.narrowing[head] = True
        self._ends = list(accumulate([len(form.text) for form in forms], initial=0))

    def is_terse_at(self, at: int) -> bool:
        """A clause of the scene can go as a whole, so it is never cut to the bone."""
        return self.terse and at >= self._first_step

    def is_in_a_step(self, at: int) -> bool:
        return at in self._in_steps

    def is_skippable(self, at: int) -> bool:
        """Whether the phrase comes after a trouble has begun, and is no step of it."""
        return self.stage(at) == 2 and at not in self._in_steps

    def stage(self, at: int) -> int:
        """0 in a sentence without a trouble; otherwise 1 in its scene, and 2 from the trouble on."""
        return self._has_steps * (1 + (at >= self._first_step))

    def size(self, at: int) -> int:
        """The characters of the phrase with all that stands under it."""
        return self._ends[at + 1] - self._ends[self.firsts[at]]

    def split_at(self, at: int) -> tuple[str, str]:
        """The text of the phrase with all that stands under it, and the text that follows."""
        return self.text[self._ends[self.firsts[at]] : self._ends[at + 1]], self.text[self._ends[at + 1] :]

    def kinds_under(self, head: int, after: int = -1) -> list[int]:
        forms = self.forms
        return [forms[each].kind for each in self.children[head] if each > after]

    def end_of_clause(self, at: int) -> int:
        later = range(at + 1, self.root)
        return next((each for each in later if self.forms[each].comma and self.forms[each].kind in LINKS), self.root)

    def is_left_unsaid(self, at: int) -> bool:
        """Whether this is a person as the topic, who goes with the first clause rather than be set before a later one.

        On the way to a trouble the subject changes unsaid. Only after another person must the topic be kept.
        """
        form = self.forms[at]
        if form.kind != Kind.TOPIC or not form.person or form.named or form.refers_back or self.narrows(at):
            return False
        end = self.end_of_clause(at)
        later = self.forms[end + 1 :]
        if any(each.text[:-1] == form.text[:-1] for each in later):
            return True
        is_scene = self.long and self.is_past and end < self._first_step
        return is_scene and not any(each.kind == Kind.SUBJECT and each.person for each in later)

    def is_denied_at_once(self, at: int) -> bool:
        """The topic of 目撃者はいないが, or of 状況は不明だが, is that of no later verb."""
        form, following = self.forms[at : at + 2]
        if form.kind != Kind.TOPIC or form.comma:
            return False
        is_unknown = following.kind == Kind.CONTRAST and (
            following.text[0] in "不未" or (following.negated and not form.person)
        )
        return is_unknown or (following.negated and following.key in ("居る", "無い"))

    def _is_a_thing_of_the_scene(self, at: int) -> bool:
        """In その場所は死角であったため、車にはねられた it is not the place that was hit."""
        form = self.forms[at]
        is_a_thing = form.kind == Kind.TOPIC and not (form.person or form.named or form.comma or form.formal)
        return (
            is_a_thing
            and at != self.speaker
            and self.long
            and self.is_past
            and self.end_of_clause(at) < self._first_step
        )

    def narrows(self, at: int) -> bool:
        return at > 0 and self.heads[at - 1] == at and self.forms[at - 1].narrowing

    def is_a_ground(self, clause: int, inner: Form) -> bool:
        """In 走ると摩耗するため、折れるおそれがある the condition is that of the ground alone, and goes with it."""
        is_a_risk = self.long and self.may_happen and not self.is_past
        return is_a_risk and inner.kind == Kind.CONDITION and self.forms[clause].kind == Kind.REASON

    def _is_in_a_relative(self, at: int) -> bool:
        """Where a topic hardly ever stands, whatever the parser says. A later topic may have ended its reach."""
        if any(each.kind == Kind.TOPIC for each in self.forms[at + 1 :]):
            return False
        while (at := self.heads[at]) not in (-1, self.root):
            if self.forms[at].kind == Kind.RELATIVE and not self.forms[self.heads[at]].formal:
                return self.heads[at] < self.root - 1
        return False

    def _lift_frames(self) -> None:
        """A source, a condition, or an opening setting that a comma sets off, holds for all the clauses that follow."""
        forms, heads, is_opening, is_a_risk = self.forms, self.heads, True, self.may_happen and not self.is_past
        for at, form in enumerate(forms[:-1]):
            kind = form.kind
            if kind == Kind.CONDITION:
                holds_on = form.comma or (is_a_risk and form.predicate and self._holds_without_a_comma(at))
            else:
                holds_on = form.comma and (is_a_theme(form) or (is_opening and self._frames_all(at)))
            if holds_on or kind == Kind.SOURCE:
                while (
                    heads[at] != self.root and forms[heads[at]].kind in LINKS and not self.is_a_ground(heads[at], form)
                ):
                    heads[at] = heads[heads[at]]
            elif kind == Kind.SETTING and form.comma:
                heads[at] = min(heads[at], self.end_of_clause(at))
            is_early = is_opening and at < _OPENING_PHRASES
            if kind == Kind.TOPIC:
                self._place_topic(at, is_opening=is_opening, is_early=is_early)
            elif is_early and kind in (Kind.SETTING, Kind.OCCASION) and form.comma and self.is_past and not self.long:
                heads[at] = self.root
            if (form.comma and kind in LINKS) or (kind in SUBJECTS and at != self.speaker and heads[at] > at + 1):
                is_opening = False

    def _holds_without_a_comma(self, at: int) -> bool:
        """As 食べると and 踏んだ場合 do. Not そのまま使うと, which adds no circumstance, nor the first of two."""
        form, later = self.forms[at], self.forms[at + 1 :]
        if form.text[-1] != "と":
            return form.text.rstrip("には").endswith("場合")
        is_the_last = not any(each.kind == Kind.CONDITION and each.predicate for each in later)
        return is_the_last and not any("まま" in each.text for each in self.forms[max(at - 4, 0) : at])

    def _frames_all(self, at: int) -> bool:
        """Not 作業者2名で、 nor 振動により、 nor a time of day that a later clause has left behind."""
        form = self.forms[at]
        if form.kind == Kind.TIME:
            is_retimed = any(each.kind == Kind.TIME for each in self.forms[self.end_of_clause(at) + 1 :])
            return not (is_retimed or any(grammar.ELAPSED.match(each.text) for each in self.forms[at + 1 :]))
        is_its_own = form.kind == Kind.SETTING and (form.person or form.text.endswith(("により", "によって")))
        return form.kind in FRAMES and not is_its_own

    def _is_replaced(self, topic: int) -> bool:
        """The bag of 袋は翌日、側溝で見つかったが、患者が採取をやり直した has a verb, and the last is a person's."""
        forms, heads = self.forms, self.heads
        later = (forms[at] for at in range(heads[topic], self.root) if heads[at] == self.root)
        has_its_verb = forms[heads[topic]].kind in LINKS and not forms[topic].named
        return has_its_verb and any(each.kind in SUBJECTS and each.person for each in later)

    def _place_topic(self, at: int, *, is_opening: bool, is_early: bool) -> None:
        form, following = self.forms[at : at + 2]
        if is_early and following.kind == Kind.TIME and following.comma and not self._is_replaced(at):
            self.heads[at], self.speaker = self.root, at
        if self.is_denied_at_once(at):
            self.heads[at] = at + 1
        elif self.is_left_unsaid(at) or self._is_a_thing_of_the_scene(at):
            self.heads[at] = min(self.heads[at], self.end_of_clause(at))
        elif is_opening and form.text[-1] == "は" and self._is_in_a_relative(at):
            self.heads[at], self.speaker = self.root, at


def is_past(forms: Sequence[Form]) -> bool:
    """Whether the sentence tells what took place or is going on, be it as hearsay or as a presumption."""
    if forms[-1].past or forms[-1].kind in LINKS:
        return True
    ending = "".join([form.text for form in forms[-3:]])
    return any(form.past for form in forms[-3:-1]) and bool(grammar.REPORTED.search(ending))


def _as_told(form: Form) -> Form:
    """Among things that took place, 見に行くと、 and 入る前に、 tell an occasion and set no condition."""
    is_occasion = form.comma and not grammar.SUPPOSITION.search(form.text)
    return replace(form, kind=Kind.OCCASION) if is_occasion and not form.text.endswith(("たら", "だら", "も")) else form
