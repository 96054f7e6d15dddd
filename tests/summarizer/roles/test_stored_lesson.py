"""A lesson is kept in the user's store, so every release must read the form in which 0.2 wrote it."""

import base64
import json
from io import BytesIO

import numpy as np

from summarizer.document import Document
from summarizer.report import report_card
from summarizer.roles.lesson import Lesson

BODY = "送風機の軸受が焼き付いた。給脂の不足が原因である。昼食は弁当だった。"
SHAPES = {
    "names": (2, 48),
    "cues": (2, 6),
    "traits": (9, 6),
    "clause": (480, 64),
    "clause bias": (64,),
    "context": (457, 64),
    "context bias": (64,),
    "mention": (270, 48),
    "mention bias": (48,),
    "roles": (64, 6),
    "own roles": (64, 6),
    "roles bias": (6,),
    "terms": (48,),
    "terms bias": (1,),
}


def stored_lesson():
    """It has learned one thing: that a clause which ends in 弁当 is a cause."""
    arrays = {name: np.zeros(shape, np.int8) for name, shape in SHAPES.items()}
    arrays["cues"][1, 2], arrays["roles bias"][2] = 20, -10
    arrays |= {f"{name}/step": np.array(1, np.float32) for name in SHAPES}
    np.savez_compressed(file := BytesIO(), **arrays, **{"/names": np.frombuffer("\n末:名:弁当".encode(), np.uint8)})
    return json.dumps([[["CAUSE"], base64.b64encode(file.getvalue()).decode(), [1, 2]]]).encode()


def test_a_stored_lesson_still_decides_its_role():
    assert "給脂" in report_card(Document("r", BODY)).cause.text
    card = report_card(Document("r", BODY), lesson=Lesson.decode(stored_lesson()))
    assert (card.event.text, card.cause.text) == ("送風機の軸受が焼き付いた。", "昼食は弁当だった。")
