"""Small sets of reports whose patterns are known."""

import datetime

from summarizer.document import Document

LEAK = "現象：配管から油が漏れた。\n原因：パッキンが劣化していた。\n処置：パッキンを交換した。"
LOOSE = "現象：継手から油が漏れた。\n原因：ボルトが緩んでいた。\n処置：ボルトを締めた。"
STOP = "現象：運転中にモーターが停止した。\n原因：ヒューズが切れていた。"
NOISE = "現象：軸受から異音が発生した。"
ODD = ("現象：表示灯が割れた。", "現象：扉が開かない。")


def reports(*bodies):
    return [Document(f"r{number}", body) for number, body in enumerate(bodies)]


def pump_reports():
    """Leaks, mostly on line A; stops, all in 2025; noises; and two that fit nowhere. All have ポンプ in their title."""
    rows = [
        *((LEAK, 2023 + n % 3, "A") for n in range(9)),
        *((LOOSE, 2023 + n % 3, "AB"[n % 2]) for n in range(6)),
        *((STOP, 2025, "B") for _ in range(8)),
        *((NOISE, 2023 + n % 3, "B") for n in range(4)),
        *((body, 2024, "B") for body in ODD),
    ]
    return [
        Document(f"p{n:02}", body, "ポンプ", datetime.date(year, 1 + n % 12, 5), metadata={"line": line, "no": str(n)})
        for n, (body, year, line) in enumerate(rows)
    ]
