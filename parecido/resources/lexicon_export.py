"""Building a lexicon from a spaCy model, the knowledge base and an encoder."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from Stemmer import Stemmer

from parecido.files import write_json, write_words
from parecido.languages import LANGUAGES
from parecido.resources import lexicon
from parecido.resources.encoder import Encoder
from parecido.resources.idf import Idf
from parecido.resources.knowledge import Triple
from parecido.resources.lexicon import word_key
from parecido.resources.parsing import load_spacy
from parecido.resources.vector_files import spacy_vocabulary
from parecido.resources.vectors import unit
from parecido.text import unaccented

_KINDS = {"VERB": lexicon.VERB, "AUX": lexicon.VERB, "NOUN": lexicon.NOUN, "PROPN": lexicon.NOUN}
# A form without accents is a slip if it ranks this many times lower than the accented one.
_SLIP_RATIO = 8


def export_lexicon(
    folder: Path,
    language: str,
    spacy_model: Path,
    idf: Idf,
    triples: Sequence[Triple],
    teacher: Encoder | None,
    size: int,
    width: int,
    min_sources: int,
) -> None:
    """Keep the `size` most frequent words of general text, so that no corpus decides which are known."""
    vocabulary, rows, matrix = spacy_vocabulary(spacy_model)
    forms, accents = _frequent_forms(vocabulary, size)
    row_of = dict(zip(vocabulary, rows, strict=True))
    stemmer = Stemmer(LANGUAGES[language].stemmer)

    def stem_key(word: str) -> int:
        return word_key(stemmer.stemWord(word.lower()))

    pipeline = load_spacy(spacy_model, "parser")
    entries = [(0, lexicon.NAME, idf[""], np.log(4 * size))]
    for rank, (form, document) in enumerate(zip(forms, pipeline.pipe(forms, batch_size=4096), strict=True)):
        kind = _KINDS.get(document[0].pos_, lexicon.MODIFIER) if form.islower() else lexicon.NAME
        root = stem_key(document[0].lemma_ if form.islower() and len(document) == 1 else form)
        entries.append((root, kind, idf[form.lower()], np.log(rank + 2)))

    spaces = [matrix[[row_of[form] for form in forms]]]
    spaces.append(teacher.encode([[form] for form in forms], False).sentences[:, -1] if teacher else spaces[0])
    vectors = np.stack([_compressed(space, width) for space in spaces], axis=1)
    # A last key above all others lets a binary search always land inside the array.
    stems = {stem_key(form): row for row, form in reversed(list(enumerate(forms, 1)))} | {2**32 - 1: 0}

    write_words(folder / "forms.txt", ["", *forms])
    write_json(folder / "unaccented.json", {plain: place + 1 for plain, place in accents.items()})
    np.save(folder / "entries.npy", np.array(entries, lexicon.ENTRY))
    np.save(folder / "vectors.npy", np.concatenate([np.zeros_like(vectors[:1]), vectors]))
    np.save(folder / "stems.npy", np.ascontiguousarray(np.array(sorted(stems.items()), np.uint32).T))
    _save_relations(folder, triples, stem_key, min_sources)


def _frequent_forms(vocabulary: Sequence[str], size: int) -> tuple[list[str], dict[str, int]]:
    """Each word's most frequent spelling, and where each word typed without accents leads."""
    forms: list[str] = []
    seen: set[str] = set()
    accents: dict[str, int] = {}
    for form in filter(str.isalpha, vocabulary):
        word = form.lower()
        if word in seen or len(forms) == size:
            continue
        seen.add(word)
        if word in accents and len(forms) > min(_SLIP_RATIO * accents[word], accents[word] + 10_000):
            continue
        accents.pop(word, None)
        if unaccented(word) not in seen:
            accents.setdefault(unaccented(word), len(forms))
        forms.append(form)
    # Words such as "Entretanto" are capitalised only because they start sentences.
    rank = {form: place for place, form in enumerate(vocabulary)}
    return [f.lower() if rank.get(f.lower(), np.inf) < 2.5 * rank[f] else f for f in forms], accents


def _compressed(vectors: np.ndarray, width: int) -> np.ndarray:
    """The main directions of the centred vectors, as bytes."""
    centred = unit(vectors.astype(np.float64))
    centred -= centred.mean(axis=0)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    # Damping the strongest directions stops frequency and word class from drowning meaning.
    reduced = centred @ directions[:, -width:] / variances[-width:] ** 0.25
    return np.round(127 * reduced / np.abs(reduced).max(axis=1, keepdims=True)).astype(np.int8)


def _save_relations(folder: Path, triples: Sequence[Triple], key: Callable[[str], int], min_sources: int) -> None:
    bits = {
        "synonym": (lexicon.SYNONYM, lexicon.SYNONYM),
        "antonym": (lexicon.ANTONYM, lexicon.ANTONYM),
        "hypernym": (lexicon.BROADER, lexicon.NARROWER),
    }
    related: dict[tuple[int, int], int] = defaultdict(int, {(2**32 - 1, 2**32 - 1): 0})
    for first, kind, second, sources in triples:
        if kind in bits and (sources >= min_sources or kind == "antonym"):
            forward, backward = bits[kind] if sources >= min_sources else (lexicon.LOOSE_ANTONYM,) * 2
            related[key(first), key(second)] |= forward
            related[key(second), key(first)] |= backward
    pairs = sorted(related)
    np.save(folder / "related_pairs.npy", lexicon.pair_keys(*np.array(pairs).T))
    np.save(folder / "relations.npy", np.array([related[pair] for pair in pairs], np.uint8))
