"""Publishing, on a real Redis with no worker."""

import base64
import json
import signal
import subprocess
import sys
import tracemalloc

import pytest

import worker.queue.sending
from summarizer.errors import InputError
from tests.support.cli import matome_json, run_matome
from tests.support.stores import put
from tests.support.workers import free_port, program, reports, until
from worker.queue.messages import REPORTS
from worker.queue.sending import identity_of, open_queue


def messages(own_redis, key):
    bodies = (json.loads(message)["body"] for message in reversed(own_redis.client.lrange(key, 0, -1)))
    return [json.loads(base64.b64decode(body))[1] for body in bodies]


def test_with_no_broker_there_is_no_queue_and_no_celery():
    code = """
import sys, worker.queue.refresh, worker.status, worker.scheduler
from worker.queue.sending import open_queue
assert open_queue() is None
assert not {"celery", "kombu", "redis"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_messages_hold_ids_only_and_every_key_bears_the_index(own_redis, sqlite_store, monkeypatch):
    monkeypatch.setenv("MATOME_INDEX", "plant-2")
    monkeypatch.setenv("CELERY_BROKER_URL", f"redis://127.0.0.1:{own_redis.port}/5")
    queue, ids = open_queue(), list(reports(60))
    assert queue.submit_reports(ids) and queue.submit_reports(["now"], awaited=True) and queue.submit_topic("abc")
    rest = {"store": identity_of(sqlite_store), "ticket": None}
    assert messages(own_redis, "plant-2:plant-2.backlog") == [{"ids": ids[:50]} | rest, {"ids": ids[50:]} | rest]
    assert messages(own_redis, "plant-2:plant-2.awaited") == [{"ids": ["now"]} | rest, {"topic_id": "abc"} | rest]
    assert all(key.startswith("plant-2:") for key in own_redis.client.scan_iter())
    assert (queue.status().awaited, queue.status().backlog) == (2, 2)


def test_a_long_stream_of_ids_is_queued_in_bounded_memory(own_redis):
    queue = open_queue()

    def peak(count):
        tracemalloc.start()
        assert queue.submit_reports(f"{i:0200}" for i in range(count))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(100)
    assert peak(20_000) < 20_000 * 200 / 4
    assert queue.status().backlog == 402


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["down", "frozen"])
def test_a_failed_publish_says_so_and_the_broker_is_left_alone_for_a_while(own_redis, monkeypatch, fault):
    queue = open_queue()
    assert queue.submit_topic("abc")
    own_redis.process.send_signal(fault)
    assert not queue.submit_reports(["a"])
    assert f"127.0.0.1:{own_redis.port}" in queue.failure and "s3cret" not in queue.failure
    assert queue.status().error
    own_redis.kill()
    own_redis.start()
    assert not queue.submit_topic("abc")
    later = worker.queue.sending.time.monotonic() + worker.queue.sending.REST_SECONDS
    monkeypatch.setattr(worker.queue.sending.time, "monotonic", lambda: later)
    assert queue.submit_topic("abc")


def test_indexing_queues_its_reports_and_goes_on_without_the_broker(own_redis, tmp_path):
    def index(name):
        (tmp_path / name).write_text(json.dumps({"id": name, "body": "弁を交換した。"}), encoding="utf-8")
        return matome_json("index", name)["added"]

    assert index("a.jsonl") == 1
    assert [message["ids"] for message in messages(own_redis, "matome:matome.backlog")] == [["a.jsonl"]]
    own_redis.kill()
    assert index("b.jsonl") == 1
    status = matome_json("status")
    assert (status["pending"], status["workers"]) == (2, [])
    assert "Cannot use the broker" in status["broker"]["error"]
    assert "Cannot use the broker" in run_matome("status").stdout


def test_a_wrong_password_fails_the_pass_and_is_not_shown(own_redis, sqlite_store, monkeypatch):
    put(sqlite_store, **reports(1))
    monkeypatch.setenv("MATOME_BROKER", f"redis://:hunter2@127.0.0.1:{own_redis.port}")
    refused, status = run_matome("refresh", status=1).stderr, run_matome("status").stdout
    assert "Cannot use the broker" in refused and "Unfinished" in status
    assert "hunter2" not in refused + status


@pytest.mark.parametrize(
    "url",
    [
        "redis://:hunter2/x@broker.invalid",
        "redis://:12#hunter2@broker.invalid",
        "redis://user:12?hunter2@broker.invalid",
        "redis://:hunter2@[broker.invalid",
        "amqp://user:hunter2@broker.invalid",
        "hunter2@broker.invalid:6379",
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(monkeypatch, url):
    monkeypatch.setenv("MATOME_BROKER", url)
    with pytest.raises(InputError, match="MATOME_BROKER") as refused:
        open_queue()
    assert "hunter2" not in str(refused.value)


@pytest.mark.full
def test_over_tls_the_certificate_is_checked(spawn, monkeypatch, tmp_path):
    port, name = free_port(), ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    made = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    subprocess.run([program("openssl"), *made.split(), *name], check=True, capture_output=True)
    served = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --tls-cert-file cert.pem --tls-key-file key.pem"
    spawn(program("redis-server"), *served.split())
    monkeypatch.setenv("MATOME_BROKER", f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={tmp_path / 'cert.pem'}")
    until(lambda: not open_queue().status().error)
    assert open_queue().send(REPORTS, [{"ids": ["a"]}]) == 1
    monkeypatch.setenv("MATOME_BROKER", f"rediss://127.0.0.1:{port}/0")
    stranger = open_queue()
    assert not stranger.submit_reports(["a"])
    assert "CERTIFICATE_VERIFY_FAILED" in stranger.failure
