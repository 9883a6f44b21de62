import copy
import re

import pytest

from pipeline.check import VECTOR_BUILDERS, mistakes_in
from pipeline.stage import params
from pipeline.vectors import BUILDERS


def test_the_committed_parameters_are_valid():
    assert mistakes_in(params()) == []
    assert list(BUILDERS) == VECTOR_BUILDERS


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("models.fast.regressor", "svm", "models.fast.regressor: 'svm'.*svr, gbr"),
        ("models.fast.families", ["lexicon"], "models.fast.families: 'lexicon'.*lexical"),
        ("models.fast.regresor", "svr", "models.fast: unknown key 'regresor'.*regressor"),
        ("models.fast.training", "sick", r"models.fast.training \(in pt\)"),
        ("models.english.families", ["semantic"], "models.english.families: 'semantic'"),
        ("training.run3", {"assin3": ["train"]}, "training.run3: 'assin3'.*assin2"),
        ("training.run3", {"assin2": ["train"], "sick": ["train"]}, "training.run3: it mixes languages"),
        ("sweep.regressors", [], "sweep.regressors: .*at least 1"),
        ("folds", "three", "folds: .*integer"),
        ("regressors.svr.c", 3, "regressors.svr: 'c'.* C,"),
        ("regressors.svr.C", "large", "regressors.svr: The 'C' parameter"),
        ("vectors.pt.lsa", "glove", "vectors.pt.lsa: 'glove'.*nilc-glove"),
        ("corpora.everyday.path", "nowhere", "corpora.everyday.path: there is no file"),
    ],
)
def test_a_mistake_names_its_key_and_the_choices(key, value, message):
    section = given = copy.deepcopy(params())
    *parents, last = key.split(".")
    for parent in parents:
        section = section[parent]
    section[last] = value
    assert re.search(message, "\n".join(mistakes_in(given)))
