import datetime

from summarizer.document import Document
from summarizer.topic import summarize_topic

FIRST = "3日未明、仙台市の旅館で火災が発生し、宿泊客3人が死亡した。旅館は木造の3階建てだった。"
SECOND = "仙台市の旅館の火災で、警察は4日、現場検証を始めた。旅館の火災では宿泊客5人が死亡した。"
LATEST = "仙台市の旅館の火災で、消防は6日、厨房が火元だと発表した。旅館の火災では宿泊客8人が死亡した。"


def told(*bodies, **options):
    documents = [
        Document(str(n), body, date=datetime.date(2025, 2, 3 + n), kind="article") for n, body in enumerate(bodies)
    ]
    return [each.text for each in summarize_topic(documents, "火災", **options).sentences]


def test_one_story_opens_with_its_event_and_its_latest_toll_and_then_goes_by_date():
    event, toll, *others = told(FIRST, SECOND, LATEST)
    assert (event, toll) == (FIRST.split("。")[0] + "。", "旅館の火災では宿泊客8人が死亡した。")
    assert others == sorted(others, key=(FIRST + SECOND + LATEST).index) and "5人" not in "".join(others)
    assert told(FIRST, SECOND, LATEST, max_sentences=1) == [event]


def test_another_fire_gives_no_toll_to_this_one():
    other = "長崎市の造船所で6日、溶接の火花から火災が起きた。造船所では溶接工2人が死亡した。"
    assert (
        told(FIRST, "仙台市の旅館の火災で、警察は4日、現場検証を始めた。", other)[1]
        != "造船所では溶接工2人が死亡した。"
    )
