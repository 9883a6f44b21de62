"""The commands on large files, timed from start to exit."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import parecido
from benchmarks.record import record
from parecido.files import write_words
from parecido.ranking import SHORTLIST
from pipeline.dataset import all_pairs
from pipeline.stage import MODELS, run

FAST = str(MODELS / "fast")
_SAMPLE_QUERIES = 100


def spliced(sentences: list[str], count: int) -> list[str]:
    """Distinct texts, each the start of one sentence and the end of another."""
    draw, texts = random.Random(0), dict[str, None]()
    while len(texts) < count:
        one, other = (draw.choice(sentences).split() for _ in range(2))
        texts[" ".join(one[: len(one) // 2] + other[len(other) // 2 :])] = None
    return list(texts)


def timed(work: str, *arguments: Any) -> dict[str, Any]:
    print(work, file=sys.stderr)
    # Through a small go-between, since a direct child would inherit this large process's peak memory.
    script = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    script += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", script, sys.executable, "-m", "parecido", *map(os.fspath, arguments)]
    started = time.perf_counter()
    peak = int(subprocess.check_output(command)) / 1024
    return {"work": work, "seconds": round(time.perf_counter() - started, 2), "peak_mb": round(peak)}


def shortlist_recall(queries: list[str], candidates: list[str]) -> dict[str, Any]:
    model = parecido.load(FAST)
    lists = model.index(candidates).shortlists(queries, SHORTLIST)
    best = np.zeros(len(queries))
    for start in range(0, len(candidates), 5000):
        pairs = [(query, text) for text in candidates[start : start + 5000] for query in queries]
        best = np.maximum(best, model.predict(pairs, True).similarity.reshape(-1, len(queries)).max(axis=0))
    found = sum(each.similarity.max() >= score - 1e-3 for each, score in zip(lists, best, strict=True))
    return {"queries": len(queries), "candidates": len(candidates), "best_match_shortlisted": int(found) / len(queries)}


def main() -> None:
    tests = all_pairs().query("split == 'test' and language == 'pt'")
    texts = spliced(sorted({*tests["first"], *tests["second"]}), 200_000)
    asked = tests[tests["similarity"] >= 4].drop_duplicates("first").sample(1000, random_state=0)
    queries, candidates = asked["first"].tolist(), asked["second"].tolist() + texts[:99_000]
    pair = ("O gato dorme no sofá", "Um gato está dormindo")
    rows = [timed("--help", "--help"), timed("compare, fast", "compare", *pair, "--model", FAST)]
    rows.append(timed("compare --explain, balanced", "compare", *pair, "--model", MODELS / "balanced", "--explain"))
    with tempfile.TemporaryDirectory() as scratch:
        table, lines, other, out = (Path(scratch, name) for name in ("pairs.csv", "a.txt", "b.txt", "out.csv"))
        tests.sample(1000, random_state=0)[["first", "second", "similarity", "entailment"]].to_csv(table, index=False)
        rows.append(timed("train from fast, 1,000 pairs", "train", table, "--from", FAST, "-o", Path(scratch, "model")))
        for count in (100_000, 1_000_000):
            draw = random.Random(count)
            pd.DataFrame({side: draw.choices(texts, k=count) for side in ("first", "second")}).to_csv(
                table, index=False
            )
            rows.append(timed(f"score, fast, {count:,} pairs", "score", table, "--model", FAST, "-o", out))
        write_words(lines, queries)
        write_words(other, candidates)
        work = "rank, fast, 1,000 queries against 100,000"
        rows.append(timed(work, "rank", lines, "--candidates", other, "--model", FAST, "-o", out))
        for count in (20_000, 200_000):
            write_words(lines, texts[:count])
            rows.append(timed(f"duplicates, fast, {count:,} texts", "duplicates", lines, "--model", FAST, "-o", out))
    recall = shortlist_recall(queries[:_SAMPLE_QUERIES], candidates)
    record("scale", {"commands": rows, "rank_against_exhaustive_scoring": [recall]})


if __name__ == "__main__":
    run(main)
