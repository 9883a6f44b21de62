"""Train the entity tagger on First HAREM, and measure it on MiniHAREM."""

from parecido.files import read_json, write_json, written_whole
from parecido.resources import Resources
from parecido.resources.entities import train_tagger
from pipeline.stage import RAW, REPORTS, RESOURCES, params, run


def main() -> None:
    resources = Resources(RESOURCES, "pt")
    documents = [document for path in sorted(RAW.glob("harem/FirstHAREM-*")) for document in read_json(path)]
    with written_whole(resources.path("entities")) as folder:
        train_tagger(documents, params()["entities"], folder)
    figures = resources.entities.evaluate(read_json(RAW / "harem/MiniHAREM-total.json"))
    write_json(REPORTS / "entities.json", {name: round(value, 4) for name, value in figures.items()})


if __name__ == "__main__":
    run(main)
