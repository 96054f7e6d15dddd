"""Rules for what stands before a noun."""

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Phrase, Role, has_happened
from summarizer.report.meaning.scope import Reading, Scope
from summarizer.report.meaning.trimmings import has_nickname


def formal_noun(reading: Reading, index: int) -> bool:
    """こと, おそれ, 場合, 一部, 原因, a number or a predicate is empty without what modifies it."""
    head = reading.head_of(index)
    if head.person and head.role is not Role.ROOT:
        return bool(lexicon.KIN.match(head.text))
    if head.role is Role.CASE and reading.phrases[head.head].tokens[0].lemma == "成る":  # 別の形となる
        return True
    if any(token.pos2 == "数詞" for token in head.tokens[:2]) and head.tokens[0].surface != "第":
        return not (reading.long and head.named)
    # 夏に, without its 昨年の, would be the last one.
    if head.predicate or head.role in (Role.ROOT, Role.TIME, Role.ADVERB) or lexicon.PART_OF_A_PERIOD.match(head.stem):
        return True
    return bool(lexicon.DEPENDENT_NOUN.search(head.stem))


def restrictive_modifier(reading: Reading, index: int) -> bool:
    """A modifier says which ones are meant, unless its noun is already one known thing."""
    phrase, head, scope = reading.phrases[index], reading.head_of(index), reading.scope_of(index)
    if head.role is Role.NOUN and head.head == phrase.head + 1 and reading.phrases[head.head].named:
        head = reading.phrases[head.head]
    conjuncts = (reading.phrases[each] for each in reading.dependents[index])
    if lexicon.ANAPHOR.match(phrase.text) or any(each.person and each.text[-1] in "とや" for each in conjuncts):
        return True
    if head.person:
        return False
    if _only_exists(reading, phrase.head):
        return True
    # An order to 低地の住民 is none to all residents.
    if head.role is Role.CASE and not head.named and lexicon.DIRECTIVE.search(reading.head_of(phrase.head).text):
        return True
    # Of a noun that comes twice, the modifiers tell which is which.
    if not head.named and any(other.stem.startswith(head.stem) for other in reading.phrases[phrase.head + 1 :]):
        return True
    # In 傷のある治具のため the modifier is the cause.
    if head.role is Role.GENITIVE and reading.head_of(phrase.head).stem in ("ため", "せい", "影響"):
        return True
    if phrase.text.endswith(("という", "といった", "とする", "との")):
        return True
    if phrase.role is Role.GENITIVE and phrase.text[len(phrase.stem) :] not in ("の", "などの") and not head.named:
        return not (
            reading.long and scope is Scope.EVENT and phrase.text.endswith(("での", "における")) and head.specific
        )
    if scope is not Scope.EVENT and not (scope is Scope.PLAN and _is_one_thing(head)):
        describes = scope in (Scope.GENERAL, Scope.PLAN) or phrase.role is Role.GENITIVE or head.role in SUBJECT_ROLES
        known = head.named or (head.specific and phrase.named and scope is not Scope.NEGATION)
        return not (reading.long and known and describes)
    if head.named or lexicon.COLOURING.match(phrase.text) or lexicon.DEICTIC_GENITIVE.match(phrase.stem):
        return False
    if reading.long:
        return index == reading.dependents[phrase.head][-1] and _needs_a_modifier(head, phrase)
    if phrase.role is Role.RELATIVE:
        in_passing = (
            head.role is Role.SUBJECT and phrase.text.endswith(("ていた", "でいた", "てきた")) and len(head.stem) > 2
        )
        return not (in_passing or (head.specific and has_happened(phrase) and head.role is not Role.TOPIC))
    locates = (
        phrase.tokens[0].pos3 == "地名"
        or lexicon.POINT_IN_TIME.match(phrase.stem)
        or lexicon.FACILITY.search(phrase.stem)
    )
    return not (locates and (head.role in (Role.SETTING, Role.GENITIVE) or head.specific))


def _only_exists(reading: Reading, index: int) -> bool:
    """受賞した選手がいた says nothing without its clause."""
    while reading.phrases[index].role is Role.GENITIVE:
        index = reading.phrases[index].head
    return reading.phrases[index].role is Role.SUBJECT and bool(lexicon.EXISTS.match(reading.head_of(index).text))


def _is_one_thing(noun: Phrase) -> bool:
    """A long compound may still name a whole class, and a plan for 関東の民間放送局 is none for all of them."""
    if noun.role in (Role.TOPIC, Role.CASE) and not noun.named:
        return any(token.pos2 in ("固有名詞", "数詞") for token in noun.tokens)
    return noun.specific


def _needs_a_modifier(noun: Phrase, nearest: Phrase) -> bool:
    """A short noun says too little alone; the genitive of an action or a belonging says whose: ロケットの打ち上げ."""
    if lexicon.SELF_EVIDENT.match(noun.stem) or (noun.role is Role.TOPIC and nearest.text.endswith("ていた")):
        return False
    words = [token for token in noun.tokens if token.pos1 not in ("助詞", "助動詞")]
    if nearest.role is Role.GENITIVE and len(words) == 1 and words[0].pos2 != "固有名詞":
        return True
    is_action = words[-1:] and (words[-1].pos3 == "サ変可能" or "ぁ" <= noun.stem[-1] <= "ん")
    return not noun.specific and (len(noun.stem) < 4 or bool(is_action))


def quantifier(reading: Reading, index: int) -> bool:
    """全ての, 3人の, 最大の; and the year or the field that a later figure is for."""
    phrase = reading.phrases[index]
    if phrase.role is Role.GENITIVE and _is_measured(reading, phrase.head):
        return True
    if phrase.stem.endswith(("年", "年度")) and phrase.stem[0].isdigit():
        return any(char.isdigit() for other in reading.phrases[phrase.head + 1 :] for char in other.text)
    return bool(lexicon.QUANTIFIER.search(phrase.text))


def _is_measured(reading: Reading, index: int) -> bool:
    while reading.phrases[index].role is Role.GENITIVE and not reading.phrases[index].named:
        index = reading.phrases[index].head
    noun = reading.phrases[index]
    return noun.role in SUBJECT_ROLES and bool(lexicon.MEASURE.search(noun.stem))


def negated_modifier(reading: Reading, index: int) -> bool:
    """資格のない, 固定せず: a denial is the point of its sentence."""
    return any(phrase.negated for phrase in reading.phrases[reading.first_under(index) : index + 1])


def coordination(reading: Reading, index: int) -> bool:
    """A bare noun is one of a list, part of a name or an amount. Only a label before a name may go."""
    phrase, head = reading.phrases[index], reading.head_of(index)
    if phrase.head != index + 1 or phrase.person or phrase.text[-1] in "」』" or phrase.tokens[0].pos2 == "数詞":
        return True
    if has_nickname(phrase, head) or phrase.tokens[-1].pos1 in ("接続詞", "助詞"):
        return True
    labels = lexicon.POSITION.search(phrase.text.removesuffix("・"))
    if phrase.comma:
        return not (head.person and labels)
    quoted = head.text[0] in "「『" and not head.predicate and head.role is not Role.QUOTE and reading.long
    return not (
        quoted or (phrase.text.endswith("・") and (head.named or (head.specific and labels)) and not phrase.named)
    )
