"""Which encoding a user's text file is in."""

import math

from charset_normalizer import from_bytes

from summarizer.errors import InputError

JIS_ESCAPE = b"\x1b$"

_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jis_2004"]  # euc_jis_2004 is EUC-JP with ① and ㈱
_KANA = {"Hiragana", "Katakana"}


def encoding_of(data: bytes) -> str:
    """The name of the codec that reads `data`. The error's message lacks a remedy, which depends on the caller."""
    # ISO-2022-JP is valid UTF-8 as well, and the library's threshold takes short text with symbols for noise.
    candidates = ["iso2022_jp_ext"] if JIS_ESCAPE in data and data.isascii() else _ENCODINGS
    readings = list(from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False))
    if not readings:
        raise InputError("it is not text in UTF-8, CP932, EUC-JP, ISO-2022-JP or UTF-16 with a BOM.")
    if any("utf_8" in each.could_be_from_charset for each in readings):
        return "utf_8_sig"
    # Half-width katakana in CP932 and kanji in EUC-JP are the same bytes, and the library's ranking is then a guess.
    likely = [each for each in readings if len(readings) == 1 or _KANA.intersection(each.alphabets)]
    if len(likely) != 1:
        raise InputError("it could be CP932 or EUC-JP, and has too few words to tell.")
    return likely[0].encoding
