from pathlib import Path

import numpy as np
import pytest
from helpers import PAIRS

from parecido.explanation import meaning
from parecido.features import compute
from parecido.features.batch import Batch
from parecido.languages import LANGUAGES
from parecido.learning.columns import order_free
from parecido.resources import Resources
from parecido.resources.entities import EntityTagger, train_tagger
from parecido.resources.knowledge import KnowledgeBase, read_triples

ODD = [("", ""), ("?!", "🙂"), ("123", "https://exemplo.invalid/a?b=1"), ("de", "\ud800\x00"), ("東京", "a" * 500)]
DOCUMENT = {
    "doc_text": "Hoje Ana Lima visitou Évora",
    "entities": [
        {"start_offset": 5, "end_offset": 13, "label": "PESSOA"},
        {"start_offset": 22, "end_offset": 27, "label": "LOCAL"},
    ],
}


@pytest.fixture(scope="module")
def resources(project, tmp_path_factory):
    found = Resources(project / "data/resources", "pt")
    folder = tmp_path_factory.mktemp("extra")
    lines = "carro SINONIMO_N_DE automóvel\t5\nquente ANTONIMO_ADJ_DE frio\t3\nanimal HIPERONIMO_DE gato\t1\n"
    (folder / "triples").write_text(lines)
    KnowledgeBase.save(read_triples(folder / "triples", 3), folder)
    train_tagger([DOCUMENT] * 5, {"c2": 0.01}, folder)
    vars(found).update(knowledge=KnowledgeBase(folder), entities=EntityTagger(folder))
    return found


def features(family, first, second, resources=None):
    names, values = compute([family], Batch([(first, second)], resources or Resources(Path(), "pt")))
    return dict(zip(names, values[0].tolist(), strict=True))


def test_the_papers_worked_example():
    found = features(
        "lexical",
        "Uma pessoa tem cabelo loiro e esvoaçante e está tocando violão",
        "Um guitarrista tem cabelo loiro e esvoaçante",
    )
    measures = [found[f"character_2gram_{name}"] for name in ("jaccard", "overlap", "dice")]
    assert measures == pytest.approx([20 / 42, 20 / 28, 40 / 62], abs=1e-4)
    assert len(found) == 20


@pytest.mark.parametrize(
    "family", ["lexical", "syntactic", "semantic", "distributional", "containment", "compositional", "alignment"]
)
def test_every_family_is_finite_described_and_the_same_in_any_batch_or_order(family, resources):
    pairs = [*PAIRS, *ODD, ("sala cheia", "sala vazia")]
    names, together = compute([family], Batch(pairs, resources))
    assert np.isfinite(together).all()
    assert all(meaning(family, name) for name in order_free(names))
    alone = np.vstack([compute([family], Batch([pair], resources))[1] for pair in pairs])
    assert alone == pytest.approx(together, abs=2e-4)
    twins = {"first": "second", "second": "first"}
    swap = [names.index(stem + gap + twins.get(end, end)) for stem, gap, end in (n.rpartition("_") for n in names)]
    assert compute([family], Batch([pair[::-1] for pair in pairs], resources))[1][:, swap] == pytest.approx(
        together, abs=2e-4
    )


def test_tags_are_refined_by_morphology(resources):
    found = features("syntactic", "Ela está cantando", "Ela vai cantar", resources)
    assert len(found) == 25
    assert (found["tag_gerund_difference"], found["tag_infinitive_difference"]) == (1, 1)


def test_relations_and_entities(resources):
    found = features("semantic", "o carro quente do animal", "o automóvel frio do gato", resources)
    assert len(found) == 15
    assert found["synonym_relations"] == found["antonym_relations"] > found["hypernym_relations"] == 0
    assert resources.entities.categories(DOCUMENT["doc_text"]) == ["person", "place"]
    assert resources.entities.evaluate([DOCUMENT])["f1"] == 1


@pytest.mark.parametrize(
    ("column", "differs", "agrees"),
    [
        ("negation_mismatch", "O rei não comprou dois cavalos grandes em Lisboa", "O rei comprou cavalos"),
        ("number_conflict", "O rei comprou 3 cavalos grandes em Lisboa", "O rei comprou 2 cavalos grandes em Lisboa"),
        ("name_conflict", "o rei comprou dois cavalos grandes em curitiba", "O REI COMPROU CAVALOS EM LISBOA"),
        ("antonyms", "O rei vendeu dois cavalos grandes em Lisboa", "O rei adquiriu dois cavalos grandes em Lisboa"),
        ("roles_reversed", "Dois cavalos compraram o rei", "Dois cavalos foram comprados pelo rei"),
    ],
)
def test_alignment_sees_each_kind_of_mismatch(resources, column, differs, agrees):
    first = "O rei comprou dois cavalos grandes em Lisboa"
    assert [features("alignment", first, other, resources)[column] for other in (differs, agrees)] == [1, 0]


@pytest.mark.parametrize(
    ("typed", "joined"),
    [
        ("vinte e cinco anos", "25 anos"),
        ("2 mil e quinhentos", "2500"),
        ("cento e vinte e três mil", "123000"),
        ("entre vinte e trinta", "entre vinte e trinta"),
    ],
)
def test_numbers_of_several_words(typed, joined):
    assert LANGUAGES["pt"].join_numbers(typed.split()) == joined.split()
