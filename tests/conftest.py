import functools
import http.server
import os
import sys
import threading
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import ROOT, shell
from hypothesis import HealthCheck, settings

import parecido
from parecido.cli import main
from pipeline.demo import prepare

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
for role in ("AUTHOR", "COMMITTER"):
    os.environ |= {f"GIT_{role}_NAME": "Tests", f"GIT_{role}_EMAIL": "tests@example.invalid"}


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A repository in which `dvc repro` has run on the sample. Set KEEP_SAMPLE_PROJECT to a folder to reuse one."""
    folder = Path(os.environ.get("KEEP_SAMPLE_PROJECT") or tmp_path_factory.mktemp("project"))
    with chdir(ROOT):
        prepare(folder)
    shell("dvc repro && git add -A && git commit --quiet --allow-empty -m 'Run the sample'", folder)
    return folder


@pytest.fixture(scope="session")
def folder(project):
    return project / "models/fast"


@pytest.fixture(scope="session")
def model(folder):
    return parecido.load(folder)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def server(tmp_path):
    """Serves a folder on loopback. Under /cut/, the connection drops halfway through each file."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return super().translate_path(path.removeprefix("/cut"))

        def copyfile(self, source, target):
            content = source.read()
            target.write(content[: len(content) // 2] if self.path.startswith("/cut/") else content)

    served = tmp_path / "served"
    served.mkdir()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=served)) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(folder=served, url=f"http://127.0.0.1:{running.server_port}")
        running.shutdown()
