"""What a clause claims: each predicate, with its denial and its arguments, however the writer worded it.

油が漏れた, 油漏れが発生した and 油漏れ。 make one claim, and so do 走行できない and 走行不能となる.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from summarizer.text.letters import letters_of
from summarizer.text.words import Role, Word, wording_of

# Marks on a predicate: before it, and after it for 倒れていた and for 倒れそうになった.
DENIED, STATE, NEARLY = "¬", "~", "?"
MARKS = DENIED + STATE + NEARLY
_MAX_WORDS = 80  # of a clause's end; its main predicate stands last
_MAX_KEY_CHARS = 16
_MAX_LEAD_WORDS, _MAX_AFTER_WORDS = 6, 8

_SIDES = frozenset(["上", "上部", "端", "端部", "先端", "付近", "部分"])
_SAME_CASE = {"へ": "に", "より": "から"}

_TAIL = "(?:[RyxDSB]|A(?:iB)?|(?<=S)w|c(?:h?[Ex])?|Th?[IEwx]|f[gh]D|f[it]B|tB){0,9}"
_CLAIM = re.compile(
    rf"""(?=[nszqu](?![nszq])|[vwa])(?:
        (?P<verb>[vw]{{1,3}}|a(?![-vws]))
      | [nsz](?:[gh]?(?P<unable>u)f?[it]?|[gh](?=D))
      | [nsqz]_{{0,20}}(?:O(?![nszq])|[gho](?:O|(?P<found>F))|[gh]E|[gh](?=x)|f?[itc]B|o[SD])
      | [nsz](?=_{{0,20}}(?P<reason>iY|Nf[,.]|gf|t-))
      | s(?=[D,])|[nsz](?=S)|[nsqz](?=c)|[nsqzu](?=_{{0,20}}[,.]?$)
    )(?P<tail>{_TAIL})""",
    re.VERBOSE,
)
_FOUND = re.compile("[nsqzpmPN_]{1,8}[gho]F|f[oi]")
_WAS_FOUND = re.compile("(?:f|[nsz]{0,2}P)[gok](?:[nsz]{0,2}P[gi])?FSR?y")  # 倒れているところを発見された
_REST = re.compile("T|f(?:gE)?")
_ITEM = re.compile("([nsqp][nsqzp]{0,5})&{1,2}$")
_COUNT = re.compile("[nsz]m{2,3}[gho]$")
_AND = frozenset(["、", ",", "や", "も", "及び", "および"])
# What follows a predicate may yet take it back. A question or a plan claims nothing at all.
_TAKEN_BACK = re.compile(
    r"(?P<open>(?:こと[はがも](?:ある|ない|あります|ありません))?(?:の|のです|でしょう)?か(?:[と。?]|どうか|否か)|\((?:予定|未実施|未着手|案|計画)\))"
    r"|(?P<nearly>ところ(?:だった|でした|であった)|\(未遂\))"
    r"|(?:こと|おそれ|恐れ|可能性|形跡|様子)[はがも](?:[な無](?:い|く|し|かった)|ありません(?:でした)?|低い)|\((?:なし|無し?)\)"
)
_PLANS = frozenset(["予定", "計画", "見込み"])
_WHEN, _IF = frozenset(["際", "時", "場合"]), frozenset(["が", "と", "ば", "も", "けれど"])
_IN_A_NOUN = frozenset("nsqzpm!uOFP")
_CASES = frozenset("ghoitkKN")
_IN_A_PREDICATE = frozenset("nsqzp!F")


class Claim(NamedTuple):
    """`subject` is what it happened to: the subject, or an active verb's object, which ends in を unless denied.

    `near` is where it came from, or else the noun just before, with its particle. The others are places among the
    words: `lead` starts the subject or that noun, `first` to `stop` is the predicate, and `head` carries its meaning.
    """

    predicate: str
    subject: str
    subject_of: str  # the doing that the subject belongs to: 固定 in 固定方法
    near: str
    is_sentence: bool  # the wording can stand by itself
    lead: int
    first: int
    head: int
    stop: int


def claims_in(words: Sequence[Word], first: int, stop: int) -> list[Claim]:
    """The claims of the clause from word `first` to `stop`, in order. A noun's mere modifier makes none."""
    first = max(first, stop - _MAX_WORDS)
    kinds = letters_of(words, first, stop)
    claims: list[Claim] = []
    passed = first
    for match in _CLAIM.finditer(kinds, first):
        start, end = match.span()
        is_sentence = words[end - 1].fields[4].startswith(("終止", "連体"))
        if is_sentence and kinds[end : end + 1] in _IN_A_NOUN and not _FOUND.match(kinds, end):
            continue
        since = max(claims[-1].stop if claims else first, passed)
        if start < passed or words[start].fields[5] in _PLANS or kinds[start - 1 : start + 1] == "fz":  # 可能性がある
            continue
        # In 倒れている被災者を発見した, the claim is the one before.
        if (match["found"] and claims and _FOUND.match(kinds, since)) or kinds[start - 1 : start + 1] == "Tw":
            continue
        claim = _claim(words, kinds, match, since, is_sentence and words[end - 1].surface != "な")
        following = words[end : min(stop, end + _MAX_AFTER_WORDS)]
        if kinds[end : end + 1] in "fj_" and (after := _TAKEN_BACK.match(wording_of(following))):
            passed = end + bisect_left(list(accumulate(len(word.surface) for word in following)), after.end()) + 1
            if not after["open"]:
                claims.append(_taken_back(claim, passed, is_nearly=bool(after["nearly"])))
            continue
        # 踏み抜い and 不適切な do not end a phrase.
        if (not claim.is_sentence or kinds[end - 1] == "a") and (rest := _REST.match(kinds, end)):
            claim = claim._replace(stop=rest.end())
        if claim.predicate.endswith(STATE) and (found := _WAS_FOUND.match(kinds, end)):
            claim = claim._replace(stop=found.end())
        if claims and claims[-1].predicate == "誤り" and claims[-1].stop == claim.first and kinds[since - 1] == "T":
            claim = claim._replace(lead=claims.pop().first)  # 誤って only says how
        if claims and kinds.startswith("iY", since) and claim.lead <= since + 3:  # 熱中症により倒れた
            claims[-1] = claims[-1]._replace(stop=end, is_sentence=claim.is_sentence)
        claims.append(claim)
    return claims


def _taken_back(claim: Claim, stop: int, *, is_nearly: bool) -> Claim:
    told = claim.predicate.rstrip(STATE + NEARLY)
    denied = told.removeprefix(DENIED) if told.startswith(DENIED) else DENIED + told
    return claim._replace(predicate=told + NEARLY if is_nearly else denied, stop=stop)


def _claim(words: Sequence[Word], kinds: str, match: re.Match[str], since: int, is_sentence: bool) -> Claim:
    opening = head = at = match.start()
    tail = match["tail"]
    denials = tail.count("x") + bool(match["unable"])
    if match["verb"]:
        head = match.end("verb") - 1
        term = words[head].term if head == at else words[head - 1].term + words[head].term
        term += "なり" * (kinds[head : head + 2] == "aB")  # 長くなった is not 長い
    else:
        term, at = _name(words, kinds, head)
        while opening > since and head - opening < 5 and kinds[opening - 1] in _IN_A_PREDICATE:
            opening -= 1
        while opening < at and kinds[opening - 1 : opening + 1] in ("mz", "zz", "Pz"):  # 3日後転院した
            opening += 1
        if at > opening and kinds[at - 1] in "!p":
            at -= 1
            denials += kinds[at] == "!"
            term = words[at].term + term if words[at].surface == "誤" else term
    if "f" in tail and any(word.fields[5] == "侭" for word in words[head : match.end()]):
        term += "まま"  # a lamp that stays lit is not one that lights

    near, noun = "", _noun_before(kinds, since, opening - 1) if kinds[opening - 1 : opening] in _CASES else -1
    if noun >= 0:
        near = _name(words, kinds, noun)[0]
    case, subject, named = kinds[opening - 1] * bool(near), "", 0
    is_a_manner = case == "g" and kinds[noun] != "P" and kinds[head : head + 2] == "sS"  # ポンプが自動停止した
    if at > opening and not is_a_manner:
        subject, noun = _name(words, kinds, at - 1)[0], -1
    elif at == opening > since and _lacks_its_particle(words, kinds, opening):
        (subject, named), noun = _name(words, kinds, opening - 1), opening - 1
    elif case in ("g", "h", "N") or (case == "i" and kinds[head] == "q"):
        subject, named = _name(words, kinds, noun) if kinds[noun] != "P" else ("", 0)
    elif case == "o" and "R" not in tail:
        subject = near + "を" * (not denials) if kinds[noun] != "P" else ""  # a denial writes は for を as often
    elif (far := _noun_before(kinds, since, kinds.rfind("g", since, opening))) >= 0 and kinds[far] != "P":
        subject, named = _name(words, kinds, far)
        noun = far if opening - far <= _MAX_LEAD_WORDS else noun
    near = near and near + _SAME_CASE.get(words[opening - 1].surface, words[opening - 1].surface)
    # Of 屋根から地面に落ちた, the roof says more.
    if not subject and (far := _origin(words, kinds, since, kinds.rfind("K", since, opening))) >= 0:
        near = f"{_name(words, kinds, far)[0]}から"
        noun = far if opening - far <= 2 * _MAX_LEAD_WORDS else -1
    lead = noun if noun >= 0 else opening
    while lead > since and noun - lead < _MAX_LEAD_WORDS and noun >= 0 and kinds[lead - 1] in _IN_A_NOUN:
        lead -= 1
    if (
        noun >= 0 and noun - lead < 2 and lead > since + 1 and kinds[lead - 2 : lead] in ("nN", "sN", "zN")
    ):  # ガイドの幅
        lead -= 2 + (kinds[lead - 2] == "z" and lead > since + 2)
    while lead > since + 1 and kinds[lead - 2 : lead + 1] == "m,m" and words[lead - 1].surface == ",":  # 3,000
        lead -= 2
    # Someone who was found lying (倒れていた) is not something that fell.
    state = STATE * bool(match["verb"] and not subject and not denials and tail.startswith("TI"))
    predicate = DENIED * (denials % 2) + term[:_MAX_KEY_CHARS] + (NEARLY if "A" in tail else state)
    subject_of = words[named - 1].term if named and kinds[named - 1] == "s" else ""
    return Claim(predicate, subject, subject_of, near, is_sentence, lead, opening, head, match.end())


def _lacks_its_particle(words: Sequence[Word], kinds: str, predicate: int) -> bool:
    """The subject of 電源入らず and of 人員不足. Not the count of 2錠少ない."""
    if kinds[predicate - 1] == "P":
        return words[predicate].shape == "error"
    return kinds[predicate - 1] in "nsz" and kinds[predicate] in "vwa" and kinds[predicate - 2 : predicate] != "mz"


def is_circumstance(words: Sequence[Word], claim: Claim) -> bool:
    """Whether it only says when or despite what something else happens: 衝突した際に, 着用していたが."""
    after = words[claim.stop] if claim.stop < len(words) else None
    if after is None:
        return False
    is_despite = wording_of(words[claim.stop : claim.stop + 2]).startswith(("ものの", "のに"))
    return is_despite or after.fields[5] in _WHEN or (after.fields[1] == "接続助詞" and after.surface in _IF)


def listed_with(words: Sequence[Word], claim: Claim, first: int) -> Claim | None:
    """The same denial of the item before, in a clause from word `first`: 保護帽、安全帯は着用していなかった."""
    if not (claim.predicate.startswith(DENIED) and claim.subject and first < claim.lead < claim.first):
        return None
    start = max(first, claim.lead - _MAX_LEAD_WORDS - 2)
    letters = letters_of(words, start, claim.lead)
    kinds = "".join(["&" if at >= start and words[at].surface in _AND else each for at, each in enumerate(letters)])
    if not (item := _ITEM.search(kinds)):
        return None
    return claim._replace(subject=_name(words, kinds, item.end(1) - 1)[0], subject_of="", lead=item.start())


def _origin(words: Sequence[Word], kinds: str, since: int, particle: int) -> int:
    """The place of the thing that から marks, past any side of it: the roof of 屋根の上から and of 屋根端部付近から."""
    while particle > since + 1 and words[particle - 1].surface in _SIDES:
        particle -= 1 + (kinds[particle - 2] == "N")
    return _noun_before(kinds, since, particle)


def _noun_before(kinds: str, since: int, particle: int) -> int:
    """The place of the noun that the particle marks, past any aside or count (ボルト2本が); -1 if there is none."""
    at = particle - 1
    if particle > since and (count := _COUNT.search(kinds, max(since, particle - 4), particle + 1)):
        at = count.start()
    while at > since and kinds[at] == "_":
        at -= 1
    return at if at >= since and kinds[at] in "nszuP" else -1


def _name(words: Sequence[Word], kinds: str, last: int) -> tuple[str, int]:
    """A compound's head, and where that starts. A character or half a loanword is too little: 制動力, エアバッグ."""
    term = words[last].term or words[last].surface.lower()
    if last and kinds[last - 1] in "nsq":
        before = words[last - 1].term
        if last > 1 and kinds[last - 2] == "p" and words[last - 2].role == Role.NUMBER:
            return (words[last - 2].term + before + term)[-_MAX_KEY_CHARS:], last - 2
        is_loanword = "ァ" <= term[0] <= "ー" and "ァ" <= before[-1:] <= "ー"
        if len(term) == 1 or kinds[last] == "z" or is_loanword:
            return (before + term)[-_MAX_KEY_CHARS:], last - 1
    return term[:_MAX_KEY_CHARS], last
