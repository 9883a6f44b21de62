import os
import signal
import subprocess
import time

import dask.dataframe as dd
import fsspec
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from helpers import SAMPLE, shell

from parecido.cluster import score_dask

COLUMNS = ["first", "second"]


@pytest.fixture
def cluster(s3):
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as running:
        yield running


@pytest.fixture(scope="module")
def pairs():
    return pd.concat([pd.read_csv(SAMPLE, sep="\t")[COLUMNS]] * 80, ignore_index=True).reset_index(names="n")


def read(folder):
    files, path = fsspec.url_to_fs(str(folder), skip_instance_cache=True)
    parts = [pd.read_parquet(files.open(name)) for name in files.glob(f"{path}/*.parquet")]
    return pd.concat(parts).sort_values("n", ignore_index=True)


def assert_scored_as_locally(found, pairs, model):
    pd.testing.assert_frame_equal(found, model.score(pairs), check_dtype=False, atol=0.01)


def test_a_dask_dataframe(cluster, pairs, folder, model):
    with Client(cluster):
        assert_scored_as_locally(score_dask(dd.from_pandas(pairs, 4), folder, COLUMNS).compute(), pairs, model)


def test_partitions_on_s3(cluster, pairs, folder, model, tmp_path):
    files = fsspec.filesystem("s3", skip_instance_cache=True)
    for part in range(3):
        files.pipe_file(f"bucket/in/{part}.parquet", pairs[part::3].to_parquet(index=False))
    shell(
        f"parecido score s3://bucket/in --model {folder} --scheduler {cluster.scheduler_address} -o s3://bucket/out",
        tmp_path,
    )
    assert_scored_as_locally(read("s3://bucket/out"), pairs, model)


def test_a_killed_worker_loses_no_row_and_a_rerun_skips_what_finished(cluster, pairs, folder, model, tmp_path):
    dd.from_pandas(pairs, 24).to_parquet(tmp_path / "in", write_index=False)
    command, out = (
        f"parecido score in --model {folder} --scheduler {cluster.scheduler_address} -o out",
        tmp_path / "out",
    )
    with Client(cluster) as client:
        worker = next(iter(client.run(os.getpid).values()))
    running = subprocess.Popen(command, shell=True, cwd=tmp_path)
    while not list(out.glob("*.parquet")) and running.poll() is None:
        time.sleep(0.01)
    os.kill(worker, signal.SIGKILL)
    assert len(list(out.glob("*.parquet"))) < 24
    assert running.wait(120) == 0
    assert_scored_as_locally(read(out), pairs, model)

    (out / "part.3.parquet").unlink()
    written = {path: path.stat().st_mtime_ns for path in out.glob("*.parquet")}
    shell(command, tmp_path)
    assert len(read(out)) == len(pairs) and all(path.stat().st_mtime_ns == at for path, at in written.items())
    pairs[:5].to_parquet(tmp_path / "in/part.0.parquet")
    assert "another model or input" in shell(command, tmp_path, check=False).stderr
