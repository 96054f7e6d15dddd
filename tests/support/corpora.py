"""Small made-up corpora, for the tests of training and evaluation."""

import json
from itertools import product

PARTS = ["主軸", "工具", "治具", "配管", "電池", "軸受"]
ACTS = ["交換", "点検", "清掃", "修理"]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


def report_rows():
    return [
        {
            "id": f"{part}{act}",
            "documents": [{"id": "d", "body": f"昨日の朝、若い担当者が工場の奥で{part}を{act}した。天気は良かった。"}],
            "reference": f"{part}を{act}",
            "max_chars": 12,
        }
        for part, act in product(PARTS, ACTS)
    ]


def topic_rows():
    return [
        {
            "documents": [
                {"id": "a", "body": f"工場の朝は早い。{part}が故障した。", "date": "2025-03-14"},
                {"id": "b", "body": f"今日は雨が降った。担当者が{part}を交換した。", "title": "続報"},
            ],
            "query": part,
            "reference": f"{part}が故障し、交換した。",
            "max_chars": 25,
        }
        for part in PARTS
    ]


def treebank_rows(parts):
    """In a convention of its own, which no bundled model knows: a subject depends on the bunsetsu after it."""
    shapes = [
        (["担当者が", "{part}を", "丁寧に", "{act}した。"], [1, 3, 3, -1]),
        (["{part}を", "班長が", "丁寧に", "{act}した。"], [3, 2, 3, -1]),
    ]
    return [
        {"chunks": [chunk.format(part=part, act=act) for chunk in chunks], "heads": heads}
        for (chunks, heads), part, act in product(shapes, parts, ACTS)
    ]
