"""docker-compose.yml as Compose reads it, and its commands, settings and health checks run without Docker."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from tests.support.servers import address, unavailable
from tests.support.workers import free_port, program, until

ROOT = Path(__file__).parents[1]
SECRETS = {
    "MATOME_STORE_PASSWORD": "store p@ss/w:rd#1",
    "MATOME_BROKER_PASSWORD": "broker p@ss/w:rd#2",
    "MATOME_TOKEN": "0123456789abcdef0123456789abcdef",
}
OURS = ("worker", "scheduler", "web")


@pytest.fixture
def compose(tmp_path):
    """Runs `config` on a copy of the stack, whose .env is .env.example with the given lines added."""
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]) and not subprocess.run([*command, "version"], capture_output=True).returncode:
            break
    else:
        unavailable("Neither `docker compose` nor `docker-compose` is installed.")
    for file in ROOT.glob("*compose*.y*ml"):
        shutil.copy(file, tmp_path)

    def config(*files, **settings):
        lines = "".join(f"{name}='{value}'\n" for name, value in settings.items())
        Path(".env").write_text((ROOT / ".env.example").read_text() + lines)
        chosen = [part for file in files for part in ("-f", file)]
        done = subprocess.run([*command, *chosen, "config", "--format", "json"], capture_output=True, text=True)
        Path(".env").unlink()
        return done

    return config


def services(done):
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$"))["services"]


def published(stack):
    return {(name, port["host_ip"], port["target"]) for name, each in stack.items() for port in each.get("ports", ())}


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(compose, missing):
    done = compose(**{name: value for name, value in SECRETS.items() if name != missing})
    assert done.returncode and missing in done.stderr


def test_only_the_page_is_published_and_only_on_loopback_until_the_override_is_named(compose):
    assert published(services(compose(**SECRETS))) == {("web", "127.0.0.1", 8000)}
    assert published(services(compose("docker-compose.yml", "docker-compose.host.yml", **SECRETS))) == {
        ("web", "127.0.0.1", 8000),
        ("elasticsearch", "127.0.0.1", 9200),
        ("redis", "127.0.0.1", 6379),
    }


def test_no_service_runs_as_root_and_the_servers_keep_their_data(compose):
    stack = services(compose(**SECRETS))
    assert set(stack) == {"elasticsearch", "redis", *OURS}
    for service in stack.values():
        user = service.get("user")
        if build := service.get("build"):
            dockerfile = ROOT / Path(build["context"]).relative_to(Path.cwd()) / build["dockerfile"]
            user = re.findall(r"^USER (\w+)", dockerfile.read_text().rpartition("FROM ")[2], re.MULTILINE)[-1]
        assert user not in (None, "0", "root")
    assert all(stack[name]["volumes"][0]["type"] == "volume" for name in ("elasticsearch", "redis"))


def test_the_hosts_addresses_stay_out_of_the_containers_and_other_settings_reach_them(compose):
    stack = services(compose(**SECRETS, MATOME_STORE="http://127.0.0.1:9200", MATOME_SCHEDULE="03:00"))
    for name in OURS:
        settings = stack[name]["environment"]
        assert (settings["MATOME_STORE"], settings["MATOME_SCHEDULE"]) == ("http://elasticsearch:9200", "03:00")


def test_the_image_is_given_all_that_the_package_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = {*project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"], project["project"]["readme"]}
    needed |= {"pyproject.toml", "constraints.txt", *project["project"].get("license-files", ())}
    copies = re.findall(r"^COPY (?!--)(.+) \S+$", (ROOT / "docker/matome.Dockerfile").read_text(), re.MULTILINE)
    assert set(" ".join(copies).split()) == needed
    assert set(re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE)) == needed


@pytest.fixture
def native_elasticsearch(spawn):
    """Starts a fresh copy of the test server's distribution, as the image's entry point would."""
    address("MATOME_TEST_ELASTICSEARCH")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "matome-servers"
    archive = max(cache.glob("elasticsearch-*.zip"), default=None) or unavailable("`make servers` has not been run.")
    java = Path(program("java")).resolve().parents[1]
    homes = filter(None, [os.environ.get("JAVA_HOME"), java, *Path("/usr/lib/jvm").glob("*")])
    java = next(home for home in homes if _java_version(Path(home)) >= 21)
    # Not under tmp_path, which the server's user may be unable to reach.
    folder = Path(tempfile.mkdtemp(prefix="matome-compose-"))
    subprocess.run([program("unzip"), "-q", archive, "-d", folder], check=True)
    (home,) = folder.iterdir()
    (home / "tmp").mkdir()
    user = {}
    if os.geteuid() == 0:  # It refuses to run as root.
        subprocess.run(["chown", "-R", "nobody", folder], check=True)
        user = {"user": "nobody"}

    def start(environment, port):
        settings = {name: value for name, value in environment.items() if "." in name}
        settings |= {"network.host": "127.0.0.1", "http.port": port, "transport.port": 0}
        settings["cluster.routing.allocation.disk.threshold_enabled"] = "false"
        heap = environment["ES_JAVA_OPTS"] + " -XX:TieredStopAtLevel=1"
        options = user | {"cwd": home, "env": os.environ | {"ES_JAVA_HOME": str(java), "ES_JAVA_OPTS": heap}}
        options["env"]["ES_TMPDIR"] = str(home / "tmp")
        keystore = [home / "bin/elasticsearch-keystore", "add", "--force", "--stdin", "bootstrap.password"]
        subprocess.run(keystore, input=environment["ELASTIC_PASSWORD"], text=True, check=True, **options)
        started.append(spawn(home / "bin/elasticsearch", *(f"-E{k}={v}" for k, v in settings.items()), **options))
        return started[0]

    started = []
    yield start
    for process in started:
        process.kill_all()
    shutil.rmtree(folder)


def _java_version(home):
    found = (home / "release").exists() and re.search(r'JAVA_VERSION="(\d+)', (home / "release").read_text())
    return int(found[1]) if found else 0


@pytest.mark.timeout(900)
def test_the_stack_works_when_run_natively(compose, native_elasticsearch, spawn):
    ports = {"9200": free_port(), "6379": free_port(), "8000": free_port()}
    text = json.dumps(services(compose(**SECRETS, ELASTICSEARCH_HEAP="512m")))
    text = re.sub(r"(?<=//)(elasticsearch|redis)(?=:)|0\.0\.0\.0", "127.0.0.1", text)
    stack = json.loads(re.sub(rf"(?<=[:\" ])({'|'.join(ports)})\b", lambda port: str(ports[port[0]]), text))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def environment(name):
        return os.environ | path | stack[name]["environment"]

    def healthy(name):
        form, *test = stack[name]["healthcheck"]["test"]
        command = ["sh", "-c", *test] if form == "CMD-SHELL" else test
        return subprocess.run(command, env=environment(name), capture_output=True).returncode == 0

    def await_health(name):
        until(lambda: running[name].poll() is not None or healthy(name), seconds=400)
        assert running[name].poll() is None, running[name].log

    def request(method, path, body=None, token=SECRETS["MATOME_TOKEN"]):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        url, data = f"http://127.0.0.1:{ports['8000']}{path}", body and json.dumps(body).encode()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(urllib.request.Request(url, data, headers, method=method)) as answer:
            return json.load(answer)

    program("curl"), program("redis-server")
    assert not any(healthy(name) for name in ("elasticsearch", "redis", "scheduler", "web"))
    redis = [*stack["redis"]["command"], "--bind", "127.0.0.1"]
    running = {"elasticsearch": native_elasticsearch(stack["elasticsearch"]["environment"], ports["9200"])}
    running["redis"] = spawn(*redis)
    await_health("elasticsearch")
    await_health("redis")
    assert not healthy("worker")

    running["web"] = spawn(*stack["web"]["command"], env=environment("web"))
    await_health("web")
    with pytest.raises(urllib.error.HTTPError, match="401"):
        request("GET", "/api/documents/r1", token="wrong")
    request("PUT", "/api/documents/r1", {"body": "弁を交換した。"})
    running["redis"].kill_all()  # The job in its queue is to outlive this.
    running["redis"] = spawn(*redis)
    await_health("redis")

    for name in ("worker", "scheduler"):
        running[name] = spawn(*stack[name]["command"], env=environment(name))
        await_health(name)
    assert until(lambda: request("GET", "/api/documents/r1")["summary"])["text"] == "弁を交換した。"
    until(lambda: "The next pass is at" in running["scheduler"].log)
    assert "T02:00:00+09:00" in running["scheduler"].log
    assert not any("p@ss" in running[name].log or "p%40ss" in running[name].log for name in OURS)
