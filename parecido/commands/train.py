import math
from argparse import Namespace
from pathlib import Path

import pandas as pd

import parecido
from parecido.commands.console import print_figures
from parecido.corpora.pairs import labelled_pairs
from parecido.corpora.reading import read_table
from parecido.errors import ParecidoError
from parecido.files import sha256
from parecido.learning.predictor import ASSIN_SCALE
from parecido.training import train


def run(arguments: Namespace) -> None:
    low, high = arguments.scale or ASSIN_SCALE
    if not -math.inf < low < high < math.inf:
        raise ParecidoError(f"--scale {low:g} {high:g} is not a range. Give the lowest score, then the highest.")
    named = [*(arguments.columns or ()), *filter(None, (arguments.score_column, arguments.label_column))]
    parts, sources = [], []
    for file in arguments.pairs:
        table = read_table(file, header=arguments.header, expected=named)
        parts.append(
            labelled_pairs(table, (low, high), arguments.columns, arguments.score_column, arguments.label_column)
        )
        checksum = sha256(Path(file)) if Path(file).is_file() else ""
        source = {"name": Path(file).name, "pairs": len(parts[-1]), "sha256": checksum}
        sources.append(source | {"credit": "the model's owner", "licence": "not stated"})
    pairs = pd.concat(parts, keys=range(len(parts)), names=["corpus"]).reset_index("corpus").reset_index(drop=True)
    print_figures(train(parecido.load(arguments.base), pairs, (low, high), arguments.output, sources), arguments.json)
