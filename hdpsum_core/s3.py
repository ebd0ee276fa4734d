"""One S3 configuration for Arrow, boto3 and the executors. It is whatever the AWS variables and files say to boto3."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pyarrow import fs

ATTEMPTS = 8
_PASSED_ON = ("AWS_EC2_METADATA_DISABLED", "AWS_REQUEST_CHECKSUM_CALCULATION", "AWS_RESPONSE_CHECKSUM_VALIDATION")
# As Arrow and boto3 word the failures that waiting may cure.
_OUTAGE = re.compile(
    r"SLOW_DOWN|SlowDown|THROTTLING|SERVICE_UNAVAILABLE|INTERNAL_FAILURE|NETWORK_CONNECTION|REQUEST_TIMEOUT"
    r"|HTTP status 5\d\d"
)

Variables = frozenset[tuple[str, str]]  # the AWS variables: a cache key, so that a change of them is followed


class Configuration(NamedTuple):
    """Where S3 is. An `endpoint` of None is AWS itself."""

    endpoint: str | None
    region: str | None
    ca_bundle: str | None


def filesystem(bucket: str) -> fs.FileSystem:
    """Arrow's way to a bucket."""
    return _filesystem(bucket, _variables())


def request(operation: str, location: str, **options: Any) -> Any:
    """Make one request with boto3. None if its condition failed. Raises OSError."""
    from botocore.exceptions import BotoCoreError, ClientError

    bucket, _, key = location.removeprefix("s3://").partition("/")
    try:
        return getattr(_client(_variables()), operation)(Bucket=bucket, Key=key, **options)
    except ClientError as refusal:
        if refusal.response["Error"].get("Code") == "PreconditionFailed":
            return None
        raise OSError(refusal) from refusal
    except BotoCoreError as problem:
        raise OSError(problem) from problem


def is_outage(problem: BaseException) -> bool:
    """Whether the server or the network failed, and not the user."""
    return bool(_OUTAGE.search(str(problem)))


def variables_for_workers() -> dict[str, str]:
    """The variables that give another host this configuration. Never the keys: each host has its own."""
    endpoint, region, ca_bundle = _configuration(_variables())
    variables = {"AWS_ENDPOINT_URL_S3": endpoint, "AWS_REGION": region, "AWS_CA_BUNDLE": ca_bundle}
    variables |= {name: os.environ.get(name) for name in _PASSED_ON}
    return {name: value for name, value in variables.items() if value}


def adopt(variables: dict[str, str]) -> None:
    """On a worker: take on `variables_for_workers`, but for a bundle of certificates that this host does not have."""
    for name, value in variables.items():
        if name != "AWS_CA_BUNDLE" or Path(value).exists():
            os.environ[name] = value


def _variables() -> Variables:
    return frozenset((name, value) for name, value in os.environ.items() if name.startswith("AWS_"))


@cache
def _configuration(variables: Variables) -> Configuration:
    import botocore.session
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError

    def endpoint(is_own_ignored: bool) -> str:
        # Unsigned, so that no keys are looked for.
        config = Config(signature_version=botocore.UNSIGNED, ignore_configured_endpoint_urls=is_own_ignored)
        return session.create_client("s3", region, config=config).meta.endpoint_url

    session = botocore.session.get_session()
    try:
        region = os.environ.get("AWS_REGION") or session.get_config_variable("region")  # boto3 omits the first
        configured = endpoint(is_own_ignored=False)
        is_aws = configured == endpoint(is_own_ignored=True)
        return Configuration(None if is_aws else configured, region, session.get_config_variable("ca_bundle"))
    except (BotoCoreError, ValueError) as problem:
        raise OSError(problem) from problem


@cache
def _filesystem(bucket: str, variables: Variables) -> fs.FileSystem:
    endpoint, region, ca_bundle = _configuration(variables)
    # Unlike boto3, pyarrow does not follow AWS's redirect to a bucket's own region.
    return fs.S3FileSystem(
        endpoint_override=endpoint,
        region=region if endpoint else fs.resolve_s3_region(bucket),
        tls_ca_file_path=ca_bundle,
        allow_delayed_open=True,  # one request for a small file, not three
        retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=ATTEMPTS),
    )


@cache
def _client(variables: Variables) -> Any:
    import boto3
    from botocore.config import Config

    retries = Config(retries={"mode": "standard", "max_attempts": ATTEMPTS})
    return boto3.Session().client("s3", _configuration(variables).region, config=retries)
