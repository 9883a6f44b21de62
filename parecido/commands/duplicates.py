from argparse import Namespace
from pathlib import Path

import parecido
from parecido.commands.text_table import TextTable
from parecido.corpora.writing import Output, check_target, distinct_names, write_table
from parecido.duplicates import find_groups


def run(arguments: Namespace) -> None:
    target = Path(arguments.output) if arguments.output else None
    check_target(target, [arguments.texts])
    source = TextTable(arguments.texts, arguments.column, arguments.header, "--column")
    marks = find_groups(parecido.load(arguments.model), source.texts, arguments.minimum, not arguments.loose)
    rows = ([*cells, group, keep] for (_, cells), group, keep in zip(source.rows, *marks, strict=True))
    own = source.table.columns
    columns = own + distinct_names([*own, "group", "keep"])[-2:]
    write_table(target, Output(columns, rows, source.table.types | {len(own): int, len(own) + 1: bool}))
