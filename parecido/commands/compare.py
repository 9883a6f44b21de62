from argparse import Namespace

import parecido
from parecido.commands.console import print_figures
from parecido.corpora.pairs import PREDICTIONS
from parecido.model import checked_pair


def run(arguments: Namespace) -> None:
    pair = checked_pair(arguments.first, arguments.second)
    model = parecido.load(arguments.model)
    figures = dict(zip(PREDICTIONS, (values.item() for values in model.predict([pair])), strict=True))
    explanation = model.explain(*pair) if arguments.explain else None
    if explanation and arguments.json:
        figures["explanation"] = explanation.to_dict()
    print_figures(figures, arguments.json)
    if explanation and not arguments.json:
        print(f"\n{explanation}")
