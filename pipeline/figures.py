"""The report's plots, as SVG."""

import io
from collections.abc import Callable
from pathlib import Path

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from parecido.files import read_json
from pipeline.analyse import ANALYSIS
from pipeline.stage import REPORTS, params

SPEED = Path("benchmarks/results/speed.json")
# From the Okabe-Ito palette, which colour-blind readers can tell apart.
_BLUE, _ORANGE, _GREY = "#0072B2", "#E69F00", "#666666"


def _svg(draw: Callable[[Axes], None], title: str, x: str, y: str) -> str:
    style = {"svg.hashsalt": title, "svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        figure = Figure((7, 4.6), layout="constrained")
        axes = figure.subplots()
        draw(axes)
        axes.set(xlabel=x, ylabel=y)
        figure.suptitle(title)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _bars(table: pd.DataFrame, labels: str, values: str) -> Callable[[Axes], None]:
    def draw(axes: Axes) -> None:
        axes.barh(table[labels][::-1], table[values][::-1], color=_BLUE)
        axes.tick_params(axis="y", labelsize=7)

    return draw


def _scatter(name: str) -> Callable[[Axes], None]:
    def draw(axes: Axes) -> None:
        points = pd.read_csv(REPORTS / "plots" / f"{name}-similarity.csv")
        axes.plot([1, 5], [1, 5], color=_GREY, linestyle="--", label="perfect")
        axes.scatter(points["gold"], points["predicted"], 4 * points["pairs"], _BLUE, alpha=0.5, linewidths=0)
        axes.legend()

    return draw


def _ablation(axes: Axes) -> None:
    table = pd.read_csv(ANALYSIS / "ablation.csv")
    axes.scatter(table["alone"], table["family"], color=_BLUE, label="this family alone")
    axes.scatter(table["left_out"], table["family"], color=_ORANGE, marker="s", label="all but this family")
    axes.axvline(table["all"][0], color=_GREY, linestyle="--", label="all families")
    axes.legend()


def _curve(axes: Axes) -> None:
    table = pd.read_csv(ANALYSIS / "learning-curve.csv")
    axes.plot(table["pairs"], table["cv_pearson"], color=_BLUE, marker="o")


def _speed(axes: Axes) -> None:
    rows = [row for row in read_json(SPEED)["files"] if row["text"] == "assin2"]
    for label, ours, colour, marker in (("Parecido", True, _BLUE, "o"), ("others", False, _ORANGE, "s")):
        chosen = [row for row in rows if row["ours"] == ours]
        axes.scatter(
            [r["pairs_per_second"] for r in chosen],
            [r["pearson"] for r in chosen],
            60,
            colour,
            marker=marker,
            label=label,
        )
    for row in rows:
        place = (row["pairs_per_second"], row["pearson"])
        # A second backend lands beside the first, so its label goes on the other side.
        offset, align = ((8, -3), "left") if row["ours"] or "," in row["system"] else ((0, -15), "center")
        axes.annotate(row["system"], place, offset, textcoords="offset points", ha=align, size=9)
    axes.set_xscale("log")
    axes.margins(0.15)
    axes.legend(loc="lower left")


def draw_figures() -> dict[str, str]:
    model = params()["analysis"]["model"]
    errors = pd.read_csv(ANALYSIS / "errors.csv").assign(label=lambda table: table["by"] + ": " + table["group"])
    selected = pd.read_csv(ANALYSIS / "selection-frequency.csv").head(30)
    validated = "cross-validated Pearson"
    plots = {
        "accuracy-against-speed": (
            _speed,
            "Accuracy against speed",
            "pairs per second, two cores",
            "Pearson on ASSIN 2",
        ),
        "ablation": (_ablation, "What each family brings", validated, "family"),
        "learning-curve": (_curve, f"Learning curve of {model}'s features", "training pairs", validated),
        "errors": (_bars(errors, "label", "mse"), f"Where {model} errs", "out-of-fold MSE", "pairs"),
        "selection": (
            _bars(selected, "feature", "selected"),
            "The most selected features",
            "share of selections",
            "feature",
        ),
    }
    for name, entry in params()["models"].items():
        ranked = _bars(pd.read_csv(ANALYSIS / f"importance-{name}.csv"), "feature", "importance")
        title = f"{name} on {entry['test']} (a dot's area counts its pairs)"
        plots[f"{name}-similarity"] = (_scatter(name), title, "gold similarity", "predicted similarity")
        plots[f"{name}-importance"] = (ranked, f"What {name} relies on", "mean absolute Shapley value", "feature")
    return {name: _svg(*plot) for name, plot in plots.items()}
