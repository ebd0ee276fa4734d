"""S3 as people have it: other spellings, other configurations, and servers that misbehave."""

import json
import os
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import boto3
import pytest

from hdpsum_core import files, s3
from hdpsum_core.archive.listing import list_files
from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.store.folder import open_folder
from tests.outputs import EXAMPLES, run_in_process

ARCHIVE = EXAMPLES / "archive.jsonl"


@pytest.fixture
def interfere(bucket, monkeypatch):
    """Puts a proxy before the server. Its rule may change a request, or give a status and code to refuse it with."""
    server_address = os.environ["AWS_ENDPOINT_URL"].removeprefix("http://")
    rules = []

    class Proxy(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if refusal := rules[0](self):
                status, content = refusal[0], f"<Error><Code>{refusal[1]}</Code></Error>".encode()
                headers = [("Content-Length", str(len(content)))]
            else:
                connection = HTTPConnection(server_address)
                connection.request(self.command, self.path, body, dict(self.headers))
                answer = connection.getresponse()
                status, headers, content = answer.status, answer.getheaders(), answer.read()
            self.send_response_only(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else content)

        do_GET = do_HEAD = do_PUT = do_DELETE = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()

        def start(rule):
            rules.append(rule)
            monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{proxy.server_port}")

        yield start
        proxy.shutdown()


@pytest.mark.parametrize(
    ("spelled", "meant"),
    [(Path("s3://b/x"), "s3://b/x"), ("S3A://b//x/", "s3://b/x"), ("file:/x", "/x"), ("file:///x", "/x")],
)
def test_an_address_is_never_taken_for_a_local_folder(spelled, meant):
    assert files.canonical(spelled) == meant


@pytest.mark.parametrize("spelled", ["dbfs:/x", "hdfs:/x", Path("gs://b/x")])
def test_other_storage_is_refused(spelled):
    with pytest.raises(HdpsumError, match="is not supported"):
        files.canonical(spelled)


def test_a_key_with_a_doubled_slash_is_read(bucket, tmp_path):
    boto3.client("s3").put_object(Bucket=bucket[5:], Key="archive//news.jsonl", Body=ARCHIVE.read_bytes())
    from_disk = run_in_process(tmp_path / "disk", ARCHIVE)
    assert run_in_process(tmp_path / "out", f"{bucket}/archive").articles == from_disk.articles


def test_settings_and_summary_may_be_on_s3(bucket, built, command):
    files.write(f"{bucket}/settings.yaml", [b"keep_snapshots: 3\n"])
    options = ["--config", f"{bucket}/settings.yaml", "--summary", f"{bucket}/summary.json"]
    assert command("refresh", "--output", built, *options)[0] == 0
    assert json.loads(files.read(f"{bucket}/summary.json"))["committed"]


def test_the_config_file_serves_both_clients_and_the_workers(bucket, tmp_path, monkeypatch):
    endpoint = os.environ["AWS_ENDPOINT_URL"]
    (tmp_path / "config").write_text(f"[default]\nendpoint_url = {endpoint}\n")
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))
    monkeypatch.setenv("AWS_REQUEST_CHECKSUM_CALCULATION", "when_required")
    monkeypatch.delenv("AWS_ENDPOINT_URL")
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    assert s3.variables_for_workers() == {
        "AWS_ENDPOINT_URL_S3": endpoint,
        "AWS_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_REQUEST_CHECKSUM_CALCULATION": "when_required",
    }
    folder = open_folder(bucket)
    assert folder.create("file", b"by boto3")
    assert folder.read("file") == b"by boto3"


def test_a_conflicting_create_is_tried_again(bucket, interfere):
    refusals = [(409, "ConditionalRequestConflict")]
    interfere(lambda request: refusals and refusals.pop())
    assert open_folder(bucket).create("file", b"content")
    assert not refusals


def test_a_server_that_ignores_the_condition_is_named_before_any_work(bucket, interfere):
    interfere(lambda request: request.headers.__delitem__("If-None-Match"))
    with pytest.raises(StoreError, match="ignores If-None-Match"):
        run_in_process(bucket, ARCHIVE)
    assert files.list_folder(bucket) == {}


def test_a_disk_without_hard_links_is_named_before_any_work(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError("Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(StoreError, match="hard links"):
        run_in_process(tmp_path, ARCHIVE)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize("given", ["archive", "archive/*.jsonl"])
def test_listing_under_a_prefix_is_permission_enough(bucket, interfere, given):
    files.write(f"{bucket}/archive/news.jsonl", [b"{}"])
    interfere(lambda request: request.command == "HEAD" and "news.jsonl" not in request.path and (403, "AccessDenied"))
    assert [file.location for file in list_files([f"{bucket}/{given}"])] == [f"{bucket}/archive/news.jsonl"]


def test_an_outage_is_no_mistake_of_the_users(bucket, interfere, monkeypatch):
    monkeypatch.setattr(s3, "ATTEMPTS", 1)
    interfere(lambda request: (503, "SlowDown"))
    with pytest.raises(StoreError, match="cannot list"):
        list_files([f"{bucket}/archive"])
