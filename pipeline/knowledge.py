"""Keep the knowledge base's triples that enough sources agree on."""

from parecido.resources import Resources
from parecido.resources.knowledge import KnowledgeBase, read_triples
from pipeline.stage import RESOURCES, TRIPLES, params, run


def main() -> None:
    triples = read_triples(TRIPLES, params()["knowledge"]["min_sources"])
    KnowledgeBase.save(triples, Resources(RESOURCES, "pt").path("knowledge"))


if __name__ == "__main__":
    run(main)
