"""Hypothesis strategies for text that is awkward in the ways that real text is."""

from hypothesis import strategies as st

PIECES = [
    *[
        "配管を点検した",
        "弁",
        "交換",
        "ポンプが故障した",
        "送水は止まった",
        "異常はない",
        "ため",
        "同社は",
        "このため、",
        "また、",
        "しかし、",
        "お疲れさまです",
    ],
    *[
        "。",
        "。",
        "。",
        "、",
        "．",
        ".",
        "！",
        "?",
        "「",
        "」",
        "（",
        "）",
        "・",
        "1）",
        "①",
        "原因：",
        "対策：",
        "■",
        "→",
        "3.5mm",
        "KX-240B",
        "１２０台",
        "C++",
        "The",
        "pump",
        "ｶﾞｽ",
        "㈱",
        "𠮷",
        "㍿",
        "…",
    ],
    *["\n", "\n", "\n\n", "\r\n", " ", "　", "\t", "\x00", "\ud800", "\u3099", "\ufe0f", "\u200b", "\u2028", "> "],
]

awkward_texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join)
sentence_texts = st.lists(st.sampled_from(PIECES), min_size=3, max_size=40).map("".join)
