"""Writes this folder's stores. Run it with a checkout of 0.1.0 (59e7555) as PYTHONPATH, and the test servers up.

Both hold two reports and an article from a pipe, a deleted report, a dictionary, a recipe of 50 characters, a saved
topic, and a followed index with write-back. `answers` is what 0.1.0 itself printed of them.
"""

import json
import lzma
import os
import tempfile
from pathlib import Path

from tests.support.cli import matome_json
from tests.support.servers import Server

HERE = Path(__file__).resolve().parent
STORE, SOURCE = "matome-format1", "source-format1"
ROWS = [
    {
        "id": "a",
        "title": "面粗度の悪化",
        "date": "2025-01-15",
        "line": "A",
        "body": "現象：主軸が振れて面粗度が悪化した。\n原因：主軸の軸受が摩耗していた。",
    },
    {"id": "b", "body": "夜勤で主軸から異音がしたため、機械を止めた。"},
    {"id": "news", "kind": "article", "date": "2025-02-01", "body": "工作機械の主軸を作る工場が操業を再開した。"},
    {"id": "gone", "body": "カムチャツカの倉庫で火災が起きた。"},
]
FOLLOWED = {"text": "現象：主軸の冷却ポンプが停止した。\n原因：フィルタが詰まっていた。", "updated": "2025-03-01"}


def fill(server):
    server.drop(SOURCE)
    server.admin("PUT", f"/{SOURCE}/_doc/pump?refresh=true", FOLLOWED)
    matome_json("index", "-", "--format=jsonl", input="".join(json.dumps(row) + "\n" for row in ROWS))
    matome_json(
        "follow",
        "add",
        SOURCE,
        "--name=plant",
        "--cluster=PLANT",
        "--body=text",
        "--modified=updated",
        "--write-back=gist",
    )
    matome_json("delete", "gone")
    matome_json("topic", "add", "主軸")
    matome_json("refresh")
    shown = {id_: matome_json("show", id_) for id_ in ("a", "b", "news", "pump")}
    return {"show": shown, "topics": matome_json("topic", "list")}


def dump(server, prefix):
    indices = server.admin("GET", f"/{prefix}*")
    for name, index in indices.items():
        settings = index["settings"]["index"]
        index["settings"] = {
            key: settings[key]
            for key in ("analysis", "query", "refresh_interval", "auto_expand_replicas")
            if key in settings
        }
        index["documents"] = {
            hit["_id"]: hit["_source"] for hit in server.admin("GET", f"/{name}/_search?size=99")["hits"]["hits"]
        }
    server.drop(prefix)
    return indices


def main():
    server = Server.named("elasticsearch")
    os.chdir(tempfile.mkdtemp())
    Path("terms.txt").write_text("面粗度\n", encoding="utf-8")
    os.environ |= {
        "MATOME_SOURCE_PLANT": server.writer_url,
        "MATOME_SOURCE_PLANT_CA_FILE": server.ca_file,
        "MATOME_DICTIONARY": "terms.txt",
        "MATOME_SUMMARY_CHARS": "50",
        "MATOME_STORE": "matome.db",
    }
    dumps = {"sqlite": {"answers": fill(server)}}
    (HERE / "matome.db.xz").write_bytes(lzma.compress(Path("matome.db").read_bytes()))
    os.environ |= server.environment(STORE)
    dumps["server"] = {"answers": fill(server), "indices": dump(server, STORE)}
    dumps["followed"] = dump(server, SOURCE)
    (HERE / "dumps.json").write_text(json.dumps(dumps, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
