import shutil

import boto3
import pytest
from moto.server import ThreadedMotoServer


@pytest.fixture
def checkout(project, tmp_path):
    """A copy of the sample project to change."""
    return shutil.copytree(project, tmp_path / "checkout", symlinks=True)


@pytest.fixture
def s3(monkeypatch):
    """The address of an S3 server on loopback, with an empty bucket called `bucket`."""
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    url = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    settings = {"ACCESS_KEY_ID": "test-key", "SECRET_ACCESS_KEY": "test-secret", "DEFAULT_REGION": "us-east-1"}
    for name, value in (settings | {"ENDPOINT_URL": url, "EC2_METADATA_DISABLED": "true"}).items():
        monkeypatch.setenv(f"AWS_{name}", value)
    bucket = boto3.session.Session().resource("s3").create_bucket(Bucket="bucket")
    yield url
    bucket.objects.delete()
    server.stop()
