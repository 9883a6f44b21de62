import csv
import io
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "data/sample/pairs.tsv"
PAIRS = [
    ("A vizinha regou as flores, cedo", "As flores foram regadas pela vizinha"),
    ("O avião já aterrou em São Luís", "Amanhã haverá feijoada no refeitório"),
    ("Três irmãos pintaram o portão", "O portão não foi pintado pelos irmãos"),
]


def shell(command, cwd, check=True, **options):
    finished = subprocess.run(command, shell=True, cwd=cwd, capture_output=True, text=True, **options)
    assert not check or finished.returncode == 0, finished.stdout + finished.stderr
    assert "Traceback" not in finished.stderr
    return finished


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def as_csv(rows, separator=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue()
