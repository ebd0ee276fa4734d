"""Servers that tests start on loopback."""

import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager

import boto3

# moto's own command works out anew, for every request, which of its services is meant. This one is S3 alone.
MOTO_S3 = """
import logging, sys
from moto.server import create_backend_app
from werkzeug.serving import run_simple
logging.disable(logging.INFO)
run_simple("127.0.0.1", int(sys.argv[1]), create_backend_app("s3"), threaded=True)
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        wait_for(lambda: is_listening(port), f"{command[0]} on port {port}")
        yield process
    finally:
        process.terminate()
        process.wait()


def moto_server(endpoint):
    port = int(endpoint.rpartition(":")[2])
    return running([sys.executable, "-c", MOTO_S3, str(port)], port)


def new_bucket():
    name = f"news-{uuid.uuid4().hex[:12]}"
    boto3.client("s3").create_bucket(Bucket=name)
    return f"s3://{name}"
