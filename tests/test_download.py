import gzip
import hashlib
import zipfile

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from safetensors.numpy import save_file

from parecido import ParecidoError
from parecido.resources.download import extract, fetch
from parecido.resources.vector_files import read_vectors
from pipeline import vectors as vectors_stage

CONTENT = b"conteudo" * 1000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()
WORDS = ["gato", "ação", "00"]
MATRIX = np.array([[1, 0.5, -2], [0.25, 3, 1], [4, 0, 0]], np.float32)


def test_later_routes_stand_in_for_cut_and_corrupt_ones(server, tmp_path):
    (server.folder / "good").write_bytes(CONTENT)
    (server.folder / "bad").write_bytes(CONTENT[::-1])
    routes = [{"url": f"{server.url}/{path}", "sha256": CHECKSUM} for path in ("gone", "cut/good", "bad", "good")]
    assert fetch("file", routes, tmp_path / "out", None).read_bytes() == CONTENT


@pytest.mark.parametrize("pinned", [{"sha256": CHECKSUM}, {}])
def test_an_interrupted_download_leaves_nothing_and_says_what_to_do(server, tmp_path, pinned):
    (server.folder / "good").write_bytes(CONTENT)
    with pytest.raises(ParecidoError, match=r"(?s)file\.xml.*cut/good.*PARECIDO_MIRROR"):
        fetch("file.xml", [{"url": f"{server.url}/cut/good", **pinned}], tmp_path / "out", None)
    assert not list((tmp_path / "out").iterdir())


def test_the_mirror_comes_first_and_is_checked_too(server, tmp_path):
    routes = [{"url": f"{server.url}/gone", "sha256": CHECKSUM}]
    (tmp_path / "file").write_bytes(CONTENT)
    assert fetch("file", routes, tmp_path / "out", tmp_path).read_bytes() == CONTENT
    (tmp_path / "file").write_bytes(b"other")
    with pytest.raises(ParecidoError, match="SHA-256"):
        fetch("file", routes, tmp_path / "again", tmp_path)


def test_only_the_named_member_leaves_a_wheel(tmp_path):
    with zipfile.ZipFile(tmp_path / "model.whl", "w") as wheel:
        for name in ("pt/pt-3.8.0/vocab/strings.json", "pt/__init__.py", "pt-3.8.0.dist-info/RECORD"):
            wheel.writestr(name, name)
    extract(tmp_path / "model.whl", "pt-3.8.0", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").rglob("*")] == ["vocab", "strings.json"]


def word2vec_file(path, words=WORDS, **options):
    vectors = KeyedVectors(3)
    vectors.add_vectors(words, MATRIX)
    vectors.save_word2vec_format(str(path), **options)
    return path


@pytest.mark.parametrize("packing", ["", ".gz", ".zip"])
@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_word2vec_files(tmp_path, options, packing):
    plain, packed = word2vec_file(tmp_path / "vectors", **options), tmp_path / f"vectors{packing}"
    if packing == ".gz":
        packed.write_bytes(gzip.compress(plain.read_bytes()))
    elif packing == ".zip":
        with zipfile.ZipFile(packed, "w") as archive:
            archive.write(plain, "inside/vectors.txt")
    assert read_vectors(packed, 10).lookup(["ação", "nada"]).tolist() == [MATRIX[1].tolist(), [0, 0, 0]]


def test_fasttext_files(tmp_path):
    trained = FastText([WORDS] * 5, vector_size=4, min_count=1, bucket=50, workers=1)
    save_facebook_model(trained, str(tmp_path / "vectors.bin"))
    assert read_vectors(tmp_path / "vectors.bin", 10).lookup(["gato"])[0] == pytest.approx(trained.wv["gato"], abs=1e-3)


def test_a_cut_vector_file_is_refused(tmp_path):
    path = word2vec_file(tmp_path / "vectors.txt")
    path.write_bytes(path.read_bytes()[:30])
    with pytest.raises(ParecidoError, match="not a whole"):
        read_vectors(path, 10)


@pytest.mark.parametrize("name", ["nilc-word2vec", "nilc-glove", "fasttext-cc", "numberbatch", "ptlkb-64"])
def test_each_of_the_papers_sets_loads_from_its_format(name, server, monkeypatch):
    entry = vectors_stage.read_yaml("sources.yaml")["vector_sets"][name]
    files = [server.folder / file for file in entry["files"]]
    if name.startswith("nilc"):
        save_file({"embeddings": MATRIX}, files[0])
        files[1].write_text("\n".join(WORDS) + "\n")
    elif name == "ptlkb-64":
        with zipfile.ZipFile(files[0], "w") as archive:
            archive.write(word2vec_file(server.folder / "plain"), "embeddings.txt")
    else:
        word2vec_file(files[0], ["/c/en/ação", "/c/pt/ação", "/c/pt/mar"] if name == "numberbatch" else WORDS)
    monkeypatch.setitem(entry, "files", {file.name: [{"url": f"{server.url}/{file.name}"}] for file in files})
    loaded = vectors_stage.build(name, "pt")
    assert loaded.lookup(["ação"])[0].tolist() == MATRIX[1].tolist()
    assert loaded.lookup(["42"]).any() == name.startswith("nilc")
