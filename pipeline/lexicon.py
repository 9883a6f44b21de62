"""Export one language's lexicon, which lets models score without spaCy."""

from parecido.files import written_whole
from parecido.resources import Resources
from parecido.resources.knowledge import read_triples
from parecido.resources.lexicon_export import export_lexicon
from pipeline.stage import RESOURCES, TRIPLES, params, run


def main(language: str) -> None:
    resources, settings = Resources(RESOURCES, language), dict(params()["lexicon"][language])
    teacher = settings.pop("teacher")
    with written_whole(resources.path("lexicon")) as folder:
        export_lexicon(
            folder,
            language,
            resources.path("spacy"),
            resources.idf,
            read_triples(TRIPLES, 1) if language == "pt" else [],
            resources.encoder(teacher) if teacher else None,
            **settings,
        )


if __name__ == "__main__":
    run(main)
