"""Reading word vectors from the files that they are published in."""

import tempfile
import zipfile
from pathlib import Path
from typing import Any

from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.utils import open as open_compressed
from safetensors.numpy import load_file

from parecido.errors import ParecidoError
from parecido.resources.parsing import load_spacy
from parecido.resources.vectors import WordVectors

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


def spacy_vocabulary(folder: Path) -> tuple[list[str], list[int], Any]:
    """A spaCy model's words from the most frequent down, their rows, and its vectors."""
    vocabulary = load_spacy(folder, "parser").vocab
    rows = vocabulary.vectors.key2row
    return [vocabulary.strings[key] for key in rows], list(rows.values()), vocabulary.vectors.data


def read_spacy(folder: Path, limit: int) -> WordVectors:
    words, rows, matrix = spacy_vocabulary(folder)
    return WordVectors.of(words[:limit], matrix, rows[:limit])


def read_safetensors(weights: Path, vocabulary: Path, limit: int) -> WordVectors:
    """NILC's layout: a matrix, and a vocabulary in the same order whose digits are all 0."""
    words = vocabulary.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    return WordVectors.of(words[:limit], load_file(weights)["embeddings"][:limit], zero_digits=True)


def read_vectors(path: Path, limit: int, prefix: str = "", by_lemma: bool = False) -> WordVectors:
    """The first `limit` words of a word2vec (text or binary) or fastText file, plain, `.gz` or `.zip`.

    With `prefix`, only the words that start with it, and without it.
    """
    try:
        with tempfile.TemporaryDirectory() as scratch:
            vectors = _through_gensim(_unzipped(path, scratch), None if prefix else limit)
    except (ValueError, EOFError, OSError, zipfile.BadZipFile) as error:
        raise ParecidoError(
            f"{path} is not a whole word2vec or fastText file ({error}). Check that it was copied in full."
        ) from None
    rows = [row for row, word in enumerate(vectors.index_to_key) if word and word.startswith(prefix)][:limit]
    if not rows:
        raise ParecidoError(f"{path} has no words that start with {prefix!r}. Check that it is the right file.")
    words = [vectors.index_to_key[row].removeprefix(prefix) for row in rows]
    return WordVectors.of(words, vectors.vectors[rows], by_lemma=by_lemma)


def _unzipped(path: Path, scratch: str) -> Path:
    if path.suffix.lower() != ".zip":
        return path
    with zipfile.ZipFile(path) as archive:
        return Path(archive.extract(max(archive.infolist(), key=lambda member: member.file_size), scratch))


def _through_gensim(path: Path, limit: int | None) -> Any:
    with open_compressed(str(path), "rb") as file:
        first, second = file.readline(1 << 16), file.readline(1 << 16)
    if first.startswith(_FASTTEXT_MAGIC):
        return load_facebook_vectors(str(path))
    binary = bool(second.partition(b" ")[2].translate(None, b"0123456789.eE+- \r\n"))
    return KeyedVectors.load_word2vec_format(
        str(path), binary=binary, limit=limit, no_header=len(first.split()) != 2, unicode_errors="replace"
    )
