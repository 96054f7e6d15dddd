"""Rules for what a predicate takes, and for the clauses before the last."""

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import (
    CLAUSE_ROLES,
    COMPLEMENT_ROLES,
    SUBJECT_ROLES,
    Phrase,
    Role,
    has_happened,
    is_set_off_reason,
    text_of,
)
from summarizer.report.meaning.scope import Reading, Scope

_ARGUMENT_ROLES = SUBJECT_ROLES | COMPLEMENT_ROLES | {Role.CASE}


def obligatory_case(reading: Reading, index: int) -> bool:
    """Topics, subjects and objects."""
    return True


def oblique_case(reading: Reading, index: int) -> bool:
    """に, と, から, まで, より: goals, ranges, comparisons, idioms. A long sentence may lose に対し or examples."""
    phrase = reading.phrases[index]
    if reading.long and lexicon.POINT_IN_TIME.match(phrase.text.removesuffix("までに")):
        return False
    if (
        reading.long
        and phrase.text.endswith("や")
        and phrase.head == index + 1
        and "など" in reading.head_of(index).text
    ):
        return False
    if reading.long and phrase.text.endswith("など") and not phrase.predicate and _names_a_kind(reading.head_of(index)):
        return False
    if not (reading.long and lexicon.ADDRESS.search(phrase.text)) or (phrase.person and "に対し" in phrase.text):
        return True
    if lexicon.DIRECTIVE.search(reading.head_of(index).text):  # without its addressee, an order is for everyone
        return True
    later = reading.later_siblings(index)
    return not any(reading.phrases[each].role in COMPLEMENT_ROLES and reading.dependents[each] for each in later)


def _passes_on_word(reading: Reading, index: int) -> bool:
    """After a topic, the reason …との意見が出たため、 holds nothing that the rest could act on."""
    phrases = reading.phrases
    if not any(phrase.text.endswith("は") for phrase in phrases[: reading.first_under(index)]):
        return False
    said = text_of(phrases[max(index - 4, reading.first_under(index)) : index + 1])
    return is_set_off_reason(phrases[index]) and bool(lexicon.WORD_CAME.search(said))


def _says_little(phrase: Phrase) -> bool:
    is_known = phrase.named or phrase.specific or lexicon.SELF_EVIDENT.match(phrase.stem)
    return phrase.role is Role.SUBJECT and len(phrase.stem) < 4 and not is_known


def _names_a_kind(phrase: Phrase) -> bool:
    """Whether it can do without its examples: 弁など配管部品を, but not 弁など3点を."""
    return not phrase.predicate and len(phrase.stem) > 3 and not any(map(str.isdigit, phrase.stem))


def quoted_clause(reading: Reading, index: int) -> bool:
    """休止すると発表した needs what was announced."""
    return True


def condition(reading: Reading, index: int) -> bool:
    """If, when, unless, even if, without, until."""
    return True


def attribution(reading: Reading, index: int) -> bool:
    """A claim keeps its source, unless that only relays or observes, or the ending still marks it as hearsay."""
    text = text_of(reading.phrases[reading.first_under(index) : index + 1])
    ending = text_of(reading.phrases[-3:])
    if not lexicon.RUMOUR.search(text):
        root = reading.phrases[-1]
        stands = has_happened(root) or (root.text == "ある" and reading.phrases[-2].text.endswith("に"))
        observed = reading.long and stands and not lexicon.HEDGE.search(ending) and lexicon.OBSERVATORY.search(text)
        if observed or lexicon.PRESS.search(text):
            return False
    return not lexicon.HEARSAY.search(ending)


def inner_connective(reading: Reading, index: int) -> bool:
    """Within a sentence, また and 一方 hold its halves apart."""
    return index > 0 and reading.phrases[index - 1].role not in (Role.SOURCE, Role.CONNECTIVE)


def fixed_expression(reading: Reading, index: int) -> bool:
    """A clause or a means with no comma, right before its head, is half of it: 持って行く, 条件により異なる."""
    phrase = reading.phrases[index]
    if phrase.comma:
        return False
    if phrase.role is Role.CHAIN and not (reading.long and reading.dependents[index]):
        return True
    return phrase.head == index + 1


def unfinished_step(reading: Reading, index: int) -> bool:
    """In a rule or a plan an earlier clause is a step to be taken; under a negation it may be what is denied."""
    return reading.scope_of(index) not in (Scope.EVENT, Scope.TOTALITY)


def denied_reason(reading: Reading, index: int) -> bool:
    """In 急ぐために省いてはならない it is the reason that is forbidden. With a comma it stands outside the scope."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("ことで") and lexicon.AGREEMENT.match(reading.head_of(index).text):
        return True
    if lexicon.COMMENT.search(phrase.text) or not unfinished_step(reading, index):
        return False
    rest = text_of(reading.phrases[index + 1 :])
    return (
        not phrase.comma
        or any(other.role is Role.CONDITION for other in reading.phrases[reading.first_under(index) : index])
        or (reading.head_of(index).role is not Role.ROOT and reading.scope_of(index) > Scope.GENERAL)
        or bool(lexicon.OBLIGATION.search(rest) or "ではな" in rest)
        # 下げた結果、延びる gives the condition for what follows.
        or (phrase.text.endswith(("結果", "ことで")) and not has_happened(reading.head_of(index)))
    )


def shared_argument(reading: Reading, index: int) -> bool:
    """What follows a clause must stand without it: 部品を外し、洗った shares an object, 弁が割れ、漏れた a subject."""
    phrases = reading.phrases
    inside = {phrase.role for phrase in phrases[reading.first_under(index) : index]}
    if not inside & _ARGUMENT_ROLES and not phrases[index].predicate:
        return False
    if phrases[index + 1].text.startswith(("さらに", "更に", "また", "再び")):
        return True
    later = reading.later_siblings(index)
    after = {phrases[each].role for each in later}
    # In 熊本の加盟を審議し、加盟を見送った only the first clause says whose.
    said = text_of(phrases[reading.first_under(index) : index])
    if any(phrases[each].role is Role.OBJECT and phrases[each].stem in said for each in later):
        return True
    topic = any(phrase.role is Role.TOPIC for phrase in phrases[: reading.first_under(index)])
    # With no subject, what follows 翻訳すると…が出て、 is its outcome, and 試合を決めた says nothing.
    hangs_on = Role.CONDITION in inside or (not topic and len(phrases) - index <= 3)
    if phrases[index].role is Role.CHAIN and hangs_on and not after & SUBJECT_ROLES:
        return True
    if _passes_on_word(reading, index):
        return False
    if after & SUBJECT_ROLES:
        switched = topic and phrases[index].role in CLAUSE_ROLES
        hollow = any(
            lexicon.DEPENDENT_NOUN.search(phrases[each].stem) for each in later if phrases[each].role in SUBJECT_ROLES
        )
        # 体が and 連勝が are those of someone whom only the earlier clause names.
        owned = any(_says_little(phrases[each]) and not reading.dependents[each] for each in later)
        return (
            switched
            or owned
            or (hollow and bool(inside & SUBJECT_ROLES))
            or phrases[index].person
            or (phrases[index].head - index < 3 and not after & COMPLEMENT_ROLES)
        )
    if phrases[index].role in (Role.SETTING, Role.MEANS):
        own = {phrases[each].role for each in reading.dependents[phrases[index].head]}
        if inside & SUBJECT_ROLES and not (topic or own & SUBJECT_ROLES):
            return True
        return bool(inside & {Role.SUBJECT, Role.OBJECT}) and not own & {Role.SUBJECT, *COMPLEMENT_ROLES}
    if phrases[index].text.endswith(("だが", "ですが")):  # 負荷試験ですが、 names the topic
        return True
    if inside & SUBJECT_ROLES and not (is_set_off_reason(phrases[index]) and Role.OBJECT in after):
        return True
    return not (after & COMPLEMENT_ROLES or (Role.CASE in after and Role.OBJECT not in inside))
