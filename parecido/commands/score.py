from argparse import Namespace
from pathlib import Path

import parecido
from parecido.commands.console import progress, warn
from parecido.corpora.reading import read_table
from parecido.corpora.writing import check_target, write_table
from parecido.scoring import ScoredTable


def run(arguments: Namespace) -> None:
    if arguments.scheduler:
        from parecido.cluster import score_partitions

        empty = score_partitions(
            arguments.scheduler, arguments.model, arguments.pairs, arguments.output, arguments.columns
        )
    else:
        target = Path(arguments.output) if arguments.output else None
        check_target(target, [arguments.pairs])
        table = read_table(arguments.pairs, header=arguments.header, expected=arguments.columns or ())
        scored = ScoredTable(table, arguments.columns)
        output = scored.output(parecido.load(arguments.model))
        output.rows = progress(output.rows, scored.total, "pairs")
        write_table(target, output)
        empty = scored.empty
    if empty:
        warn(f"{empty} {'row has' if empty == 1 else 'rows have'} an empty text, and no predictions.")
