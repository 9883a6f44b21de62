"""A sentence encoder's view: closeness of the whole sentences, and of their words at several layers."""

from functools import partial

import numpy as np

from parecido.features.batch import Batch, Columns, Family, both_sides, ratio
from parecido.features.matching import Block, best_matches, cosine_grids, over_blocks, pooled_cosines, weighted_mean

# A word's states are wide, so larger blocks would set the peak of memory.
_WORDS_PER_BLOCK = 800


def compute(batch: Batch, name: str, prefix: str) -> Columns:
    encoder = batch.resources.encoder(name)
    encoded = encoder.encode(batch.sentences.forms())

    def summarise(block: Block) -> Columns:
        vectors = encoded.words[block.positions].astype(np.float32)
        best = best_matches(cosine_grids(vectors))
        shared = best_matches(block.same(0) | block.same(2)) * block.present
        shared_weight, leftover_weight = block.idf * shared, block.idf * ~shared
        gaps = (1 - best) * block.content[:, None]
        directed = {
            "coverage": weighted_mean(best, block.idf),
            "content_coverage": weighted_mean(best, block.rarity),
            "worst_match": 1 - gaps.max(axis=-1),
            "unmatched_weight": np.log1p((gaps * block.idf[:, None]).sum(axis=-1).clip(0)),
            "leftover_match": 1 - weighted_mean(1 - best, leftover_weight),
            "shared_match": weighted_mean(best, shared_weight),
        }
        means = encoded.sentences[block.ends]
        lengths = np.sqrt(np.einsum("spld,spld->slp", means, means))
        pooled = pooled_cosines(np.stack([block.rarity, leftover_weight], axis=2), vectors)
        undirected = {
            "cosine": ratio(np.einsum("pld,pld->lp", means[0], means[1]), lengths[0] * lengths[1]),
            "content_cosine": pooled[0],
            "leftover_cosine": pooled[1],
        }
        columns = {
            f"{prefix}_cosine": undirected["cosine"][-1],
            f"{prefix}_distance": np.linalg.norm(means[0, :, -1] - means[1, :, -1], axis=-1),
            **both_sides(f"{prefix}_specificity", lengths[:, -1]),
        }
        for place, layer in enumerate(encoder.layers):
            for measure, values in directed.items():
                columns |= both_sides(f"{prefix}_layer{layer}_{measure}", values[:, place])
            columns |= {f"{prefix}_layer{layer}_{measure}": values[place] for measure, values in undirected.items()}
        del columns[f"{prefix}_layer{encoder.layers[-1]}_cosine"]
        return columns

    return over_blocks(batch, summarise, _WORDS_PER_BLOCK)


def encoder_family(name: str, prefix: str, languages: tuple[str, ...]) -> Family:
    layer = rf"{prefix}_layer(\d+)"
    columns = {
        f"{prefix}_cosine": "closeness in meaning of the whole texts",
        f"{prefix}_distance": "distance in meaning between the whole texts",
        f"{prefix}_specificity": "how specific the text is",
        f"{layer}_(?:content_)?coverage": r"how well the words match in context (layer \1)",
        f"{layer}_worst_match": r"the word that matches worst in context (layer \1)",
        f"{layer}_unmatched_weight": r"amount of content unmatched in context (layer \1)",
        f"{layer}_leftover_(?:match|cosine)": r"closeness in context of the words that differ (layer \1)",
        f"{layer}_shared_match": r"whether shared words are used the same way (layer \1)",
        f"{layer}_(?:content_)?cosine": r"closeness of the whole texts (layer \1)",
    }
    return Family(partial(compute, name=name, prefix=prefix), columns, ("lexicon", f"encoders/{name}"), languages)


FAMILY = encoder_family("small", "encoder", ("pt", "en"))
