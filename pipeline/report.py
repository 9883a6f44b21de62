"""Draw the plots, and put everything in one HTML page that works offline."""

from base64 import b64encode
from pathlib import Path

import pandas as pd
from jinja2 import Environment, StrictUndefined

from parecido.card import with_interval
from parecido.files import write_text
from parecido.model import Model
from pipeline.evaluate import with_gold
from pipeline.figures import draw_figures
from pipeline.leaderboard import LEADERBOARD, all_tables
from pipeline.stage import MODELS, REPORTS, model_results, params, read_parquet, run

_WORST_PAIRS = 12
_PLAIN = ["experiment", "training", "test", "pairs", "features"]
_FIGURES = ["cv_pearson", "pearson", "spearman", "mse", "accuracy", "macro_f1"]


def main() -> None:
    figures = draw_figures()
    for name, svg in figures.items():
        write_text(REPORTS / "figures" / f"{name}.svg", svg)
    board, name = pd.read_csv(LEADERBOARD), params()["analysis"]["model"]
    model, pairs = Model(MODELS / name), with_gold(read_parquet(model_results(name, "out-of-fold")))
    worst = pairs.loc[(pairs["predicted"] - pairs["similarity"]).abs().nlargest(_WORST_PAIRS).index].to_dict("records")
    template = Path(__file__).with_name("report.html.j2").read_text(encoding="utf-8")
    page = (
        Environment(autoescape=True, undefined=StrictUndefined)
        .from_string(template)
        .render(
            header=_PLAIN + _FIGURES,
            leaderboard=[
                [*(row[key] for key in _PLAIN), *(with_interval(row, m) for m in _FIGURES)]
                for row in board.to_dict("records")
            ],
            tests=board["test"].unique(),
            tables=all_tables(board),
            figures={key: b64encode(svg.encode()).decode() for key, svg in figures.items()},
            model=name,
            worst=[(pair, model.explain(pair["first"], pair["second"])._repr_html_()) for pair in worst],
            is_sample="sample" in set(board["test"]),
        )
    )
    write_text(REPORTS / "report.html", page)


if __name__ == "__main__":
    run(main)
