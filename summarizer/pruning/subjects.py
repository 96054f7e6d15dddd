"""Where each clause of a sentence has its subject, allowing for the parser's errors."""

from collections.abc import Iterable, Sequence

from summarizer.pruning import grammar
from summarizer.pruning.forms import ARGUMENTS, LINKS, SUBJECTS, Kind
from summarizer.pruning.lexicon import lexicon
from summarizer.pruning.sentence import Parsed
from summarizer.pruning.unsaid import POSSIBLY, subject_odds


class Subjects:
    """`tied` says which phrases are never shown apart from their heads."""

    def __init__(self, parsed: Parsed, tied: Sequence[bool]) -> None:
        self._parsed, self._forms, self._children, self._tied = parsed, parsed.forms, parsed.children, tied
        self._all = [at for at, form in enumerate(parsed.forms) if form.kind in SUBJECTS]

    def of(self, clause: int) -> list[int]:
        """With those of a verb that is never shown apart from the clause: 被災者がうつ伏せになって倒れていた."""
        heads, before, found = self._parsed.heads, self._forms[clause - 1], []
        for each in self._all:
            if heads[each] == clause:
                found.append(each)
        if before.kind == Kind.CHAIN and not before.comma and heads[clause - 1] == clause and self._tied[clause - 1]:
            found += self.of(clause - 1)
        return found

    def person_of(self, clause: int) -> str | None:
        """The first among its subjects, without the particle."""
        return next((self._forms[each].text[:-1] for each in self.of(clause) if self._forms[each].person), None)

    def has_a_topic(self, clause: int) -> bool:
        forms = [self._forms[each] for each in self._children[clause]]
        return any(form.kind == Kind.TOPIC and not form.person for form in forms)

    def stranded(self, verb: int) -> list[int]:
        """The first subject since the last comma, if the verb has none: the parser may have hung it on an inner one."""
        forms, first = self._forms, self._parsed.firsts[verb]
        for each in self._all:
            if each >= verb:
                break
            if first <= each and forms[each].kind == Kind.SUBJECT and not self._is_in_a_clause(each, verb):
                if self.of(verb):
                    break
                if not any(form.comma and form.kind in LINKS for form in forms[each + 1 : verb]):
                    return [each]
        return []

    def opening(self, verb: int) -> list[int]:
        """Its stranded subject, unless that is likelier an inner verb's: はみ出して同僚が運転する車と衝突した."""
        forms, found = self._forms, self.stranded(verb)
        if not found or not (start := self._parsed.firsts[found[0]]):
            return found
        goes_on = forms[start - 1].kind == Kind.CHAIN and not forms[start - 1].comma
        has_a_rival = forms[found[0] + 1].kind == Kind.RELATIVE and any(
            forms[at].kind == Kind.SUBJECT and subject_odds(self._parsed, at, verb) > POSSIBLY for at in range(start)
        )
        return [] if goes_on or has_a_rival else found

    def is_in_a_relative(self, subject: int, verb: int) -> bool:
        """Whether the subject is that of a chain which describes a noun: 軸受が破損して止まったローラー."""
        forms, heads = self._forms, self._parsed.heads
        own = heads[subject]
        return (
            own < verb
            and forms[own].kind == Kind.CHAIN
            and heads[own] < verb
            and forms[heads[own]].kind == Kind.RELATIVE
        )

    def _is_in_a_clause(self, at: int, verb: int) -> bool:
        """Whether the phrase belongs to a clause of the chain that leads to `verb`."""
        while self._parsed.heads[at] not in (verb, -1):
            at = self._parsed.heads[at]
        return self._forms[at].kind in LINKS

    def reaches_on(self, subject: int, clause: int) -> bool:
        """The topic of 運転席は損傷し、救出された is a thing, and that of its own clause alone."""
        form = self._forms[subject]
        # Of 係長も承認したため、振り込んだ, the last verb is not his.
        is_a_person = form.person and (form.text[-1] != "も" or self._forms[clause].kind == Kind.CHAIN)
        is_local = self._parsed.heads[subject] <= clause and not (form.comma or is_a_person or form.named)
        is_over = self._parsed.is_past or (self._forms[clause].kind == Kind.CONTRAST and self._forms[clause].past)
        return (
            form.kind == Kind.TOPIC
            and not self._parsed.is_denied_at_once(subject)
            and not (is_local and (is_over or form.text[-1] == "も"))
            and not self._parsed.is_left_unsaid(subject)
        )

    def ended_before(self, topic: int, others: Sequence[int]) -> int | None:
        """The topic's own clause, if the parser hid it: 運転者は、…発進したため、立っていた客が転んだ."""
        forms, parsed = self._forms, self._parsed
        victim = next((each for each in others if forms[each].kind == Kind.SUBJECT and forms[each].person), None)
        if victim is None or topic == parsed.speaker or parsed.stage(victim) < 2 or not forms[topic].person:
            return None
        return next((at for at in range(victim, topic, -1) if forms[at].comma and forms[at].kind in LINKS), None)

    def may_be_shared(self, subject: int, first: int, others: Sequence[int]) -> bool:
        """By grammar alone, which is unsure."""
        forms, parsed = self._forms, self._parsed
        if parsed.long and forms[first].key == "有る":
            return False
        is_chained = forms[first].kind == Kind.CHAIN
        if any(each.kind == Kind.TOPIC for each in forms[first + 1 : others[-1]]):
            return is_chained
        acts = forms[others[0]].key in lexicon().transitive and not forms[others[0]].passive
        is_a_thing = not forms[subject].person and not (acts and forms[first].kind == Kind.REASON)
        is_another = forms[subject].person and parsed.narrowing[subject] and not forms[others[-1]].passive  # 別の者が
        return is_a_thing or is_another or is_chained or not parsed.long

    def unsaid_object(self, clause: int, verb: int) -> list[int]:
        """Of 安全帯はあったが、使用していなかった, the thing that the clause before the verb has named."""
        forms = self._forms

        def things(among: Iterable[int]) -> list[int]:
            named = [each for each in among if forms[each].kind in ARGUMENTS]
            return [each for each in named if forms[each].kind == Kind.OBJECT or not forms[each].person]

        acts = forms[verb].key in lexicon().transitive and not forms[verb].passive
        is_bare = acts and not things([*self._children[verb], *range(clause + 1, verb)])
        is_bare = is_bare and Kind.QUOTE not in self._parsed.kinds_under(verb)
        return things(self._children[clause])[-1:] if is_bare else []

    def is_named_before(self, clause: int, following: int) -> bool:
        """Of 金枠を吊ったところ、落下した, and of 2本を吊ったところ、うち1本が落下した."""
        forms, parsed = self._forms, self._parsed
        if not parsed.stage(following):
            return False
        if subjects := self.of(following):
            return bool(grammar.OF_THEM.match(forms[parsed.firsts[subjects[0]]].text))
        objects = [at for at in range(parsed.firsts[clause], clause) if forms[at].kind == Kind.OBJECT][-1:]
        if not objects:
            return False
        # A person who is named as the next subject was not this one.
        is_a_things = next((each.person for each in forms[following + 1 :] if each.kind == Kind.SUBJECT), False)
        is_a_things &= forms[clause].kind == Kind.OCCASION and not forms[following].passive
        is_a_things &= Kind.OBJECT not in parsed.kinds_under(following)
        return is_a_things or subject_odds(parsed, objects[0], following) > POSSIBLY
