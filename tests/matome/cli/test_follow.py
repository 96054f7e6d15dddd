import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from html import escape
from pathlib import Path

import httpx
import typer

from indexer.store.queries import Selection
from matome.cli import follow
from tests.support.cli import MATOME, matome_json
from tests.support.following import MAY, PUMP
from tests.support.stores import put
from tests.support.web import serve
from tests.support.workers import until

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs" / "follow.md").read_text(encoding="utf-8")


def sample_reports():
    lines = (ROOT / "matome" / "sample" / "documents.jsonl").read_text(encoding="utf-8").splitlines()
    return {
        row["id"]: {
            "subject": row["title"] + " <b>",
            "text": row["body"],
            "reported_on": row["date"],
            "machine": {"name": row["metadata"].get("machine")},
            "updated_at": row["date"],
        }
        for row in map(json.loads, lines)
        if row["kind"] == "report"
    }


def test_the_guide_from_its_first_command_to_its_last(plant, monkeypatch):
    server, before = plant.server, sample_reports()
    plant.load(before)
    exports, following, summarizing, writing, removing = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")

    def run(commands, login, matome_url=""):
        parts = httpx.URL(login)
        address, user, password = str(parts.copy_with(userinfo=b"")), parts.username, parts.password
        script = exports.replace("https://es.example:9200", address).replace("http_ca.crt", server.ca_file or "")
        script = script.replace("=matome", f"={user}").replace("=…", f"={password}")
        script += commands.replace(" reports ", f" {plant.index} ").replace("http://127.0.0.1:8000", matome_url)
        done = subprocess.run(
            ["sh", "-ec", script], capture_output=True, encoding="utf-8", env=os.environ | {"no_proxy": "*"}
        )
        assert done.returncode == 0, done.stderr
        assert not password or password not in done.stdout + done.stderr
        return done.stdout

    printed = run(following, server.reader_url)
    assert f"{len(before)} added" in printed and before["report-01"]["subject"] in printed
    assert plant.sources() == before

    assert f"{len(before)} summaries written back" in run(writing, server.writer_url)
    after = plant.sources()
    assert {
        id_: {name: source[name] for name in source.keys() - {"gist", "gist_card"}} for id_, source in after.items()
    } == before

    assert any(source.get("gist_card", {}).get("cause") for source in after.values())

    search_url = f"{server.reader_url.removeprefix('opensearch+')}/{plant.index}"
    with ExitStack() as running, ExitStack() as matome:
        url = matome.enter_context(serve())
        answer = json.loads(run(summarizing, server.reader_url, url))
        assert (answer["missing"], answer["hits"][0]["summary"]["text"]) == ([], after["report-01"]["gist"])
        assert answer["summary"]["sentences"]

        settings = {"SEARCH_URL": search_url, "SEARCH_CA_FILE": server.ca_file or "", "MATOME_URL": url}
        settings |= {"PORT": "0", "no_proxy": "*"}
        command = [sys.executable, ROOT / "examples" / "results_page.py"]
        example = running.enter_context(
            subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True)
        )
        running.callback(example.kill)
        page_url = example.stdout.readline().strip() + "?q=工具摩耗"
        page = httpx.get(page_url, timeout=120, trust_env=False).text
        matome.close()
        bare_page = httpx.get(page_url, timeout=120, trust_env=False).text
    assert 'class="summary"' not in bare_page and escape(after["report-01"]["gist"]) in bare_page
    assert re.search(r'<p class="summary">.+<a href="#hit-\d+">', page)
    assert escape(after["report-01"]["gist"]) in page and escape(before["report-01"]["subject"]) in page

    run(removing, server.reader_url)
    assert (plant.bodies(), plant.sources()) == ({}, after)


def test_a_followed_index_is_searched_by_its_words_fields_and_ids_and_has_similar_cases(plant):
    texts = {"TR-0001": "ローラーにはさまれた。", "TR-0002": "コンベヤに手をはさまれた。", "TR-0003": "雨が降った。"}
    plant.load({id_: {"text": text, "line": f"{'東西南'[at]}棟"} for at, (id_, text) in enumerate(texts.items())})
    plant.follow(metadata=("line",))
    plant.sync()
    for arguments in (("search", "はさまれ", "-東棟"), ("search", "tr0002"), ("similar", "TR-0001")):
        assert [hit["id"] for hit in matome_json(*arguments)["hits"]] == ["TR-0002"]


def test_every_option_is_in_the_reference():
    for command in typer.main.get_command(follow.app).commands.values():
        assert f"matome follow {command.name}" in GUIDE
        for option in (name for parameter in command.params for name in parameter.opts if name.startswith("--")):
            assert f"`{option}" in GUIDE


def test_a_failing_source_fails_refresh_but_stops_no_summary(plant, cli):
    put(plant.store, own=PUMP)
    plant.load({"a": MAY, "b": MAY})
    plant.follow()
    plant.sync()
    plant.delete("a", "b")
    done = cli("refresh", "--json", status=1)
    result = json.loads(done.stdout)
    assert (result["summarized"], result["sources"][0]["held_back"]) == (3, 2)
    assert "--accept-deletions" in cli("status").stdout
    assert matome_json(*done.stderr.partition("run: matome ")[2].split())["deleted"] == 2
    assert [(each["name"], each["documents"]) for each in matome_json("follow", "list")] == [("plant", 0)]


def test_a_pass_goes_on_after_kill_9(plant):
    texts = {str(n): f"第{n}工区の{PUMP}" for n in range(700)}
    plant.load({id_: {"text": text, "at": 1} for id_, text in texts.items()})
    plant.follow(modified="at", rate=50)
    with subprocess.Popen([*MATOME, "follow", "sync", "plant"]) as killed:
        try:
            until(lambda: plant.store.tally(Selection()).count)
        finally:
            killed.kill()
    stored = plant.store.tally(Selection()).count
    assert stored < len(texts)
    plant.follow(modified="at", replace=True)
    result = plant.sync()
    assert (result.ok, result.added, result.changed) == (True, len(texts) - stored, 0)
    assert plant.bodies() == texts
