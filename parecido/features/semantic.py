"""Knowledge-base relations between the sentences' lemmas, and differences in their named entities."""

import numpy as np
from scipy import sparse

from parecido.features.bags import bag
from parecido.features.batch import Batch, Columns, Family, ratio
from parecido.resources.entities import CATEGORIES
from parecido.resources.knowledge import KINDS


def compute(batch: Batch) -> Columns:
    counts, lemmas = bag(batch.lemmas)
    present, place = counts.sign(), {lemma: column for column, lemma in enumerate(lemmas)}
    related = batch.resources.knowledge.related
    links = [(place[a], place[b], kind) for a in lemmas for b, kind in related.get(a, {}).items() if b in place]
    rows, others, kinds = np.array(links, np.intp).reshape(-1, 3).T
    sizes = np.asarray(present.sum(axis=1))[batch.ends].sum(axis=0)
    columns = {}
    for number, kind in enumerate(KINDS):
        graph = sparse.csr_array((1.0 * (kinds == number), (rows, others)), shape=(len(lemmas),) * 2)
        found = ((present @ graph)[batch.first] * present[batch.second]).sum(axis=1)
        columns[f"{kind}_relations"] = ratio(found, sizes)

    names = list(CATEGORIES.values())
    tagged = map(batch.resources.entities.categories, batch.texts)
    entities = np.array([[*map(categories.count, names), len(categories)] for categories in tagged])
    gaps = np.abs(entities[batch.first] - entities[batch.second])
    return columns | {f"entity_{name}_difference": gap for name, gap in zip([*names, "total"], gaps.T, strict=True)}


FAMILY = Family(
    compute,
    {
        r"(synonym|antonym|hypernym|other)_relations": r"\1 relations between the texts' words",
        r"entity_(\w+)_difference": r"difference in the count of named entities (\1)",
    },
    needs=("spacy", "knowledge", "entities"),
    languages=("pt",),
)
