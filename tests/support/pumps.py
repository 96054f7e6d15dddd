"""Labelled reports whose patterns are beyond doubt."""

import datetime

from summarizer.document import Document

STOPPED, CRACKED, LEAKED = "ポンプが停止した。", "ポンプの軸が折れた。", "ポンプから油が漏れた。"


def incident(id_, event, day="2024-04-01", **metadata):
    body = f"現象：{event}\n原因：フィルタが詰まっていた。\n処置：部品{id_}を交換した。"
    return Document(id_, body, date=day and datetime.date.fromisoformat(day), metadata=metadata)


def pump_reports():
    """40 stopped and 20 cracked, spread evenly over the first half of 2024. Every third is from line B."""
    return [
        incident(f"{n:03}", STOPPED if n < 40 else CRACKED, f"2024-0{n % 6 + 1}-10", line="A" if n % 3 else "B")
        for n in range(60)
    ]
