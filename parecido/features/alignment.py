"""Each word's best partner in the other sentence, and what is left without one."""

from typing import NamedTuple

import numpy as np

from parecido.features.batch import Batch, Columns, Family, both_sides, ratio
from parecido.features.matching import Block, best_matches, cosine_grids, over_blocks, pooled_cosines, weighted_mean
from parecido.resources import lexicon
from parecido.resources.lexicon import CLASSES, NAME, NEGATION, NUMBER

_SPACES = ["usage", "meaning", "spelling"]
_MATCHES = [*_SPACES, "word", "lemma", "relation", "overall"]
_SPELLING, _WORD, _LEMMA, _OVERALL = map(_MATCHES.index, ("spelling", "word", "lemma", "overall"))
# An overall match below this is no partner.
PARTNER = 0.5


class Matches(NamedTuple):
    grids: np.ndarray  # one per entry of _MATCHES, from 0 to 1
    best: np.ndarray
    relations: np.ndarray  # between words that have no same-lemma partner
    vectors: np.ndarray


def match(block: Block) -> Matches:
    vectors = block.sentences.vectors[block.ids]
    same_word = block.same(0)
    same_lemma = same_word | block.same(1) | block.same(2)
    alone = block.content & ~best_matches(same_lemma)
    pair, row, column = np.nonzero(alone[0, :, :, None] & alone[1, :, None, :])
    relations = np.zeros(same_word.shape, np.uint8)
    roots = block.keys[..., 2]
    relations[pair, row, column] = block.sentences.lexicon.relations(roots[0, pair, row], roots[1, pair, column])

    grids = np.empty((len(_MATCHES), *same_word.shape), np.float32)
    usage, meaning, spelling, word, lemma, relation, overall = grids
    word[:], lemma[:] = same_word, same_lemma
    np.maximum(cosine_grids(vectors), word, out=grids[:3])
    relation[:] = same_lemma | (relations & (lexicon.SYNONYM | lexicon.BROADER | lexicon.NARROWER)).astype(bool)
    # Two numbers are close in every space, yet match only if equal; antonyms are close and never match.
    # Padding is left out too, as it has no relations to mark it an antonym.
    apart = (block.kinds == NUMBER) | ~block.present
    comparable = ~(apart[0, :, :, None] | apart[1, :, None, :] | (relations & lexicon.ANTONYM).astype(bool))
    nearness = np.maximum(np.maximum(0.3 * usage + 0.7 * meaning, 0.9 * spelling), 0.75 * relation) * comparable
    np.maximum(np.maximum(nearness, 0.9 * lemma), word, out=overall)
    return Matches(grids, best_matches(grids), relations, vectors)


def _coverage(block: Block, matches: Matches) -> Columns:
    columns: Columns = {}
    for name, values in zip(_MATCHES, weighted_mean(matches.best, block.idf).swapaxes(0, 1), strict=True):
        columns |= both_sides(f"{name}_coverage", values)
    content = weighted_mean(matches.best, block.rarity)
    columns |= both_sides("content_lemma_coverage", content[:, _LEMMA])
    columns |= both_sides("content_overall_coverage", content[:, _OVERALL])
    plain = weighted_mean(matches.best, block.present)
    columns |= both_sides("plain_word_coverage", plain[:, _WORD])
    columns |= both_sides("plain_spelling_coverage", plain[:, _SPELLING])

    missing = (1 - matches.best[:, _OVERALL]) * block.present
    gaps = np.sort(missing * block.content, axis=-1)
    columns |= both_sides("worst_match", 1 - gaps[..., -1])
    columns |= both_sides("second_worst_match", 1 - gaps[..., -2:-1].sum(axis=-1))
    columns |= both_sides("heaviest_unmatched", (missing * block.idf).max(axis=-1))
    columns |= both_sides("unmatched_weight", np.log1p((missing * block.rarity).sum(axis=-1)))
    columns |= both_sides("matched_weight", np.log1p(((1 - missing) * block.rarity).sum(axis=-1)))
    columns |= both_sides("length", np.log(block.lengths))
    by_class = np.log1p(missing[..., None, :] @ (block.kinds[..., None] == np.arange(len(CLASSES))))[:, :, 0]
    for number, name in enumerate(CLASSES):
        columns |= both_sides(f"unmatched_{name}", by_class[..., number])

    leftover = block.rarity * (1 - matches.best[:, _LEMMA])
    weights = np.stack([block.idf, block.rarity, leftover, block.present], axis=2)
    for part, by_space in zip(
        ("sentence", "content", "leftover", "plain"), pooled_cosines(weights, matches.vectors), strict=True
    ):
        columns |= {f"{part}_{space}_cosine": values for space, values in zip(_SPACES, by_space, strict=True)}
    return columns


def _conflicts(block: Block, matches: Matches) -> Columns:
    negations = (block.present & (block.kinds == NEGATION)).sum(axis=-1)
    alone = block.present & (matches.best[:, _LEMMA] == 0)
    numbers = (alone & (block.kinds == NUMBER)).any(axis=-1)
    names = (alone & (block.kinds == NAME) & (matches.best[:, _OVERALL] < 0.7)).any(axis=-1)
    found = np.bitwise_or.reduce(matches.relations.reshape(len(matches.relations), -1), axis=1)
    return {
        "negation_mismatch": (negations[0] > 0) != (negations[1] > 0),
        "negation_count_mismatch": negations[0] != negations[1],
        **both_sides("negated", negations > 0),
        "number_conflict": numbers[0] & numbers[1],
        "name_conflict": names[0] & names[1],
        "antonyms": found & lexicon.ANTONYM > 0,
        "loose_antonyms": found & (lexicon.ANTONYM | lexicon.LOOSE_ANTONYM) > 0,
        "synonyms": found & lexicon.SYNONYM > 0,
        **both_sides("more_general", [found & lexicon.BROADER > 0, found & lexicon.NARROWER > 0]),
    }


def _order(block: Block, matches: Matches) -> Columns:
    overall = matches.grids[_OVERALL]
    linked = (overall > PARTNER) & block.present[0, :, :, None] & block.present[1, :, None, :]
    runs = linked[:, 1:, 1:] & linked[:, :-1, :-1]
    kept_runs = np.stack([runs.any(axis=2).sum(axis=1), runs.any(axis=1).sum(axis=1)])
    # One added above and below, so that a single word keeps its order whole.
    columns = both_sides("word_pairs_kept", (kept_runs + (matches.best[:, _OVERALL].max(-1) > PARTNER)) / block.lengths)

    # Among equal partners the nearest wins, which keeps repeated words in order.
    preference = (np.round(overall, 3) - 1e-5 * np.abs(block.places[:, None] - block.places)) * linked
    partners = np.stack([preference.argmax(axis=2), preference.argmax(axis=1)])
    anchored = block.content & (np.take_along_axis(partners[::-1], partners, axis=-1) == block.places)
    anchored &= matches.best[:, _OVERALL] > PARTNER
    ordered = anchored[..., :, None] & anchored[..., None, :] & (block.places[:, None] < block.places)
    crossed = ordered & (partners[..., :, None] > partners[..., None, :])
    columns["order_crossings"] = ratio(crossed.sum(axis=(0, 2, 3)), ordered.sum(axis=(0, 2, 3)))
    # A word that others cross from both sides, as a verb is when its subject and object change places.
    pivot = (crossed.any(axis=-1) & crossed.any(axis=-2)).any(axis=(0, 2))
    passive = (block.sentences.marks_agent[block.ids] & block.present).sum(axis=-1)
    voice = passive[0] != passive[1]
    columns["same_wording"] = np.equal(*block.keys[..., 0]).all(axis=-1) & np.equal(*block.lengths)
    return columns | {"voice_change": voice, "reordered_around_a_word": pivot, "roles_reversed": pivot & ~voice}


def _summarise(block: Block) -> Columns:
    matches = match(block)
    return _coverage(block, matches) | _conflicts(block, matches) | _order(block, matches)


def compute(batch: Batch) -> Columns:
    batch.sentences.vectors  # noqa: B018 (built once here, rather than by each thread)
    return over_blocks(batch, _summarise)


def word_partners(batch: Batch) -> list[list[tuple[str, str | None, float]]]:
    """For each side of the first pair: its content words, their partners if any, and how well they match."""
    block = Block(batch, np.array([0]))
    overall = match(block).grids[_OVERALL, 0, : block.lengths[0, 0], : block.lengths[1, 0]]
    words = [batch.sentences.typed[sentence] for sentence in block.ends[:, 0]]
    return [
        [
            (word, words[1 - side][row.argmax()] if row.max() > PARTNER else None, float(row.max()))
            for word, row, content in zip(words[side], grid, block.content[side, 0], strict=False)
            if content
        ]
        for side, grid in enumerate((overall, overall.T))
    ]


FAMILY = Family(
    compute,
    {
        "(?:plain_)?word_coverage": "words found as they are in the other text",
        "(?:content_)?lemma_coverage": "words found in some form in the other text",
        "relation_coverage": "words with a same or related word in the other text",
        "(?:content_)?overall_coverage": "how well the words match their best partners",
        "(?:plain_)?(usage|meaning|spelling)_coverage": r"how close in \1 the words are to their partners",
        "worst_match": "the word with the poorest partner",
        "second_worst_match": "the word with the second poorest partner",
        "heaviest_unmatched": "the rarest word without a partner",
        "unmatched_weight": "amount of content without a partner",
        "matched_weight": "amount of content with a partner",
        "length": "length of the text",
        "unmatched_function": "function words without a partner",
        r"unmatched_(\w+)": r"\1s without a partner",
        "(?:sentence|plain)_(usage|meaning|spelling)_cosine": r"closeness in \1 of the whole texts",
        "content_(usage|meaning|spelling)_cosine": r"closeness in \1 of the content words",
        "leftover_(usage|meaning|spelling)_cosine": r"closeness in \1 of the words that differ",
        "negation_mismatch": "whether only one text is negated",
        "negation_count_mismatch": "whether the texts differ in their number of negations",
        "negated": "whether the text is negated",
        "number_conflict": "whether the texts give different numbers",
        "name_conflict": "whether the texts give different names",
        "antonyms": "whether the texts use opposite words",
        "loose_antonyms": "whether the texts use roughly opposite words",
        "synonyms": "whether the texts use synonyms",
        "more_general": "whether the text uses a more general word",
        "word_pairs_kept": "neighbouring words that stay together",
        "order_crossings": "matched words in a different order",
        "same_wording": "whether the texts have the same words in the same order",
        "voice_change": "whether only one text names a passive's agent",
        "reordered_around_a_word": "whether words change sides around another",
        "roles_reversed": "whether who does what to whom is reversed",
    },
    needs=("lexicon",),
)
