"""One vector per text, for finding likely matches without scoring every pair."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from parecido.features import family
from parecido.model import Model
from parecido.resources import Resources
from parecido.resources.vectors import unit
from parecido.text import tidy, tokens

_TEXTS_AT_ONCE = 4096


def _from_lexicon(resources: Resources, texts: list[str]) -> np.ndarray:
    words = resources.lexicon.analyse(texts)
    shape = (len(texts), len(words.entries))
    weights = sparse.csr_array((words.idf[words.ids], words.ids, [*words.starts, len(words.ids)]), shape=shape)
    sums = weights @ words.vectors.reshape(len(words.entries), -1)
    return unit(sums.reshape(len(texts), *words.vectors.shape[1:])).reshape(len(texts), -1)


def _from_encoder(resources: Resources, texts: list[str], name: str) -> np.ndarray:
    return resources.encoder(name).encode(resources.lexicon.analyse(texts).forms(), with_words=False).sentences[:, -1]


def _from_hashing(texts: list[str]) -> np.ndarray:
    from sklearn.feature_extraction.text import HashingVectorizer

    hasher = HashingVectorizer(analyzer="char_wb", ngram_range=(3, 3), n_features=512, dtype=np.float32)
    return np.asarray(hasher.transform([" ".join(tokens(text)) for text in texts]).toarray())


def embed(model: Model, texts: Sequence[str]) -> np.ndarray:
    """Unit vectors from the best source that the model has: its sentence encoder, its lexicon, or spelling."""
    families = model.manifest["families"]
    needs = [need for name in families if name.startswith("contextual") for need in family(name).needs]
    encoder = next((need.removeprefix("encoders/") for need in needs if need.startswith("encoders/")), None)

    def embedded(part: list[str]) -> np.ndarray:
        if encoder:
            return _from_encoder(model.resources, part, encoder)
        return _from_lexicon(model.resources, part) if model.has_lexicon else _from_hashing(part)

    starts = range(0, len(texts), _TEXTS_AT_ONCE)
    parts = (embedded([tidy(text) for text in texts[start : start + _TEXTS_AT_ONCE]]) for start in starts)
    return np.concatenate([unit(part).astype(np.float16) for part in parts])
