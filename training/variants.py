"""Writes summarizer/text/variants.txt: the usual form of each radical, old form and variant of a kanji.

    python training/variants.py UNICODE_FOLDER kanjidic2.xml.gz JPShinjitaiCharacters.txt

The first two are Debian's unicode-data and kanjidic-xml. The third comes with OpenCC.
"""

import bz2
import gzip
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

Pair = tuple[str, str]  # a variant, and its usual form

TARGET = Path(__file__).parent.parent / "summarizer" / "text" / "variants.txt"
HEADER = """\
# Each line is a kanji's usual form, then its variants. Made by training/variants.py from:
# the Unicode Character Database and Unihan 15.0, © Unicode, Inc., under the Unicode License;
# KANJIDIC2, by the Electronic Dictionary Research and Development Group, under CC BY-SA 4.0;
# OpenCC's table of Japanese new forms, under Apache 2.0. This table is under CC BY-SA 4.0.
"""


def radicals(folder: Path) -> Iterator[Pair]:
    text = (folder / "EquivalentUnifiedIdeograph.txt").read_text(encoding="utf-8")
    for first, last, usual in re.findall(r"^(2E\w\w)(?:\.\.(\w+))? *; (\w+)", text, re.MULTILINE):
        yield from ((chr(code), chr(int(usual, 16))) for code in range(int(first, 16), int(last or first, 16) + 1))


def unihan(folder: Path, name: str, field: str) -> dict[str, str]:
    text = bz2.decompress((folder / f"Unihan_{name}.txt.bz2").read_bytes()).decode()
    spelled = re.sub(r"U\+(\w+)", lambda found: chr(int(found[1], 16)), text)
    return dict(re.findall(rf"^(.)\t{field}\t(.*)", spelled, re.MULTILINE))


def forms_in_names(folder: Path, common: set[str]) -> Iterator[Pair]:
    """The old forms that the law on given names lists beside a usual one."""
    listed = unihan(folder, "OtherMappings", "kJinmeiyoKanji")
    return ((kanji, value[-1]) for kanji, value in listed.items() if value[-1] in common)


def forms_outside_jis(folder: Path, common: set[str]) -> Iterator[Pair]:
    """髙, 﨑 and 𠮷. A kanji that JIS X 0208 has may be a word of its own, whatever it is a variant of in Chinese."""
    in_jis = unihan(folder, "OtherMappings", "kJis0")
    in_japan = unihan(folder, "IRGSources", "kIRG_JSource") | unihan(folder, "OtherMappings", "kIBMJapan")
    for field in ("kZVariant", "kSpoofingVariant", "kSemanticVariant"):
        for kanji, value in unihan(folder, "Variants", field).items():
            usual = [each for each in value.split() if each[0] in common and each[0] in in_jis]
            usual = [each for each in usual if ":Z" in each] or usual
            if len(usual) == 1 and kanji not in in_jis and (kanji in in_japan or field != "kSemanticVariant"):
                yield kanji, usual[0][0]


def new_forms(path: Path, in_jis: set[str]) -> Iterator[Pair]:
    for usual, olds in re.findall(r"^(.)\t(.*)", path.read_text(encoding="utf-8"), re.MULTILINE):
        # A line that repeats its usual form lists kanji that have uses of their own: 連 and 聯.
        yield from ((old, usual) for old in olds.split() if not (usual in olds and old in in_jis))


def dictionary_variants(path: Path, common: set[str], in_jis: set[str]) -> Iterator[Pair]:
    """邉 and 頰: kanji of JIS level 2 that newspapers do not use, or of no level, that read as their one variant."""
    entries = ElementTree.fromstring(gzip.decompress(path.read_bytes())).findall("character")
    by_code = {(code.get("cp_type"), code.text): entry for entry in entries for code in entry.iter("cp_value")}

    def readings(entry: ElementTree.Element) -> set[str | None]:
        return {each.text for each in entry.iter("reading") if each.get("r_type") == "ja_on"}

    for entry in entries:
        code = entry.findtext("codepoint/cp_value[@cp_type='jis208']")
        is_used = entry.find("misc/freq") is not None or entry.find("misc/grade") is not None
        if code is None or (int(code.split("-")[1]) >= 48 and not is_used):
            others = (by_code.get((each.get("var_type"), each.text)) for each in entry.iter("variant"))
            fit = common if code else in_jis
            usual = {each for each in others if each is not None and each.findtext("literal") in fit}
            if len(usual) == 1 and readings(entry) <= readings(only := usual.pop()):
                yield entry.findtext("literal", ""), only.findtext("literal", "")


def main() -> None:
    folder, kanjidic, opencc = map(Path, sys.argv[1:])
    in_jis = set(unihan(folder, "OtherMappings", "kJis0"))
    common = set(unihan(folder, "OtherMappings", "kJoyoKanji"))
    usual_forms: dict[str, str] = {}
    for pairs in (
        radicals(folder),
        forms_in_names(folder, common),
        new_forms(opencc, in_jis),
        forms_outside_jis(folder, common),
        dictionary_variants(kanjidic, common, in_jis),
    ):
        for variant, usual in pairs:
            is_kept = variant in common and variant in in_jis
            if (
                usual in in_jis
                and variant != usual
                and not is_kept
                and unicodedata.normalize("NFKC", variant) == variant
            ):
                usual_forms.setdefault(variant, usual)
    lines: dict[str, str] = {}
    for variant, usual in sorted(usual_forms.items()):
        usual = usual_forms.get(usual, usual)
        lines[usual] = lines.get(usual, usual) + variant
    TARGET.write_text(HEADER + "".join(f"{line}\n" for line in sorted(lines.values())), encoding="utf-8")


if __name__ == "__main__":
    main()
