from argparse import Namespace

from parecido.commands.console import print_figures
from parecido.corpora.reading import read_table
from parecido.evaluation import evaluate


def run(arguments: Namespace) -> None:
    expected = [arguments.score_column] if arguments.score_column else []
    gold = read_table(arguments.gold, header=arguments.header, expected=expected)
    print_figures(evaluate(gold, read_table(arguments.predicted), arguments.score_column), arguments.json)
