import datetime

import openpyxl
import pytest
from helpers import PAIRS, as_csv
from hypothesis import given
from hypothesis import strategies as st

from parecido import ParecidoError
from parecido.corpora.assin import write_assin
from parecido.corpora.pairs import labelled_pairs, text_columns
from parecido.corpora.reading import read_table
from parecido.corpora.writing import Output, write_table

HEADER = ["frase_a", "frase_b", "nota"]
ROWS = [[*pair, score] for pair, score in zip(PAIRS, ("4.5", "1", "3.25"), strict=True)]
COMMAS = [[*row[:2], row[2].replace(".", ",")] for row in ROWS]
CLEAN = as_csv([HEADER, *ROWS])
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons and decimal commas": as_csv([HEADER, *COMMAS], ";").encode(),
    "the same with no header": as_csv(COMMAS, ";").encode(),
    "tabs": as_csv([HEADER, *ROWS], "\t").encode(),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": as_csv([HEADER, *ROWS], "\t", "\r\n").encode("utf-16"),
    "Windows-1252": as_csv([HEADER, *COMMAS], ";", "\r\n").encode("cp1252"),
    "no header": as_csv(ROWS).encode(),
    "a title": ("Pares de teste\n\n" + CLEAN).encode(),
    "a padded title": as_csv([["Pares, versão 2", "", ""], ["", "", ""], HEADER, *ROWS]).encode(),
    "blank rows": as_csv([HEADER, [], ROWS[0], ["", "", ""], *ROWS[1:], []]).encode(),
    "capitals": as_csv([["FRASE A", "Frase B", " Nota "], *ROWS]).encode(),
    "another column order": as_csv([row[::-1] for row in (HEADER, *ROWS)]).encode(),
    "a separator line": ("sep=;\n" + as_csv([HEADER, *ROWS], ";")).encode(),
}
CELLS = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from('",;\t\n çã'), max_size=12)


def read(tmp_path, content, name="pairs.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(tmp_path / name, **options)


def cells(table):
    return [row for _, row in table.rows()]


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(tmp_path, form):
    pairs = labelled_pairs(read(tmp_path, SAVED[form]), (1, 5))
    assert list(zip(pairs["first"], pairs["second"], strict=True)) == PAIRS
    assert pairs["similarity"].tolist() == [4.5, 1, 3.25]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".parquet", ".xlsx"])
@given(rows=st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5))
def test_what_is_written_reads_back(tmp_path, suffix, rows):
    rows = [[f"a{first}z", f"b{second}z"] for first, second in rows]
    write_table(tmp_path / f"table{suffix}", Output(["first", "second"], rows))
    table = read_table(tmp_path / f"table{suffix}")
    assert (table.columns, cells(table)) == (["first", "second"], rows)


@given(first=CELLS, second=CELLS)
def test_assin_xml_reads_back(tmp_path, first, second):
    write_assin(tmp_path / "pairs.xml", [("7", first, second, "4.5", "none")])
    assert cells(read_table(tmp_path / "pairs.xml")) == [["7", first, second, "4.5", "None"]]


@pytest.mark.parametrize("lines", [['"Olá disse ele\tbom dia', "um\tdois"], ['"um\tdois', 'ecrã de 15"\ttela']])
def test_a_stray_quote_in_a_tsv_swallows_no_row(tmp_path, lines):
    table = read(tmp_path, "\n".join(["frase1\tfrase2", *lines]), "pairs.tsv")
    assert cells(table) == [line.split("\t") for line in lines]


def test_a_first_row_with_an_empty_text_is_not_taken_for_a_title(tmp_path):
    assert len(cells(read(tmp_path, as_csv([[PAIRS[0][0], ""], *PAIRS])))) == 4


def test_one_column_of_prose_is_not_split_at_its_commas(tmp_path):
    assert cells(read(tmp_path, "pergunta\nOlá, tudo bem?\nSim, obrigado\n")) == [["Olá, tudo bem?"], ["Sim, obrigado"]]


def test_ambiguity_names_the_option_that_settles_it(tmp_path):
    with pytest.raises(ParecidoError, match=r"'texto1', 'texto2', 'texto3'.*--columns"):
        text_columns(read(tmp_path, "texto1,texto2,texto3\num gato,um cão,uma ave\n"), 2, None, "--columns A B")
    with pytest.raises(ParecidoError, match="--no-header"):
        read(tmp_path, as_csv([["Bom dia", "Olá"], *PAIRS]))
    assert len(cells(read(tmp_path, as_csv([["Bom dia", "Olá"], *PAIRS]), header=False))) == 4


PAIR = '<pair id="{}" similarity="{}" entailment="None"><t>um</t>{}</pair>'
GOOD = PAIR.format(1, 3, "<h>dois</h>")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (GOOD + "<pair>", "malformed XML after pair 1"),
        (GOOD + PAIR.format(8, 3, ""), "pair 8: there is no <h>"),
        (GOOD + PAIR.format(8, 3, "<h> </h>"), "pair 8: a sentence is missing"),
        (GOOD + GOOD, "pair 1: the id '1' is repeated"),
        (PAIR.format(8, 5.5, "<h>dois</h>"), "pair 8: the score 5.5 is outside"),
    ],
)
def test_bad_xml_names_the_file_and_the_pair(tmp_path, body, message):
    with pytest.raises(ParecidoError, match=f"bad.xml.*{message}"):
        labelled_pairs(read(tmp_path, f"<entailment-corpus>{body}</entailment-corpus>", "bad.xml"), (1, 5))


def test_external_entities_are_refused(tmp_path):
    (tmp_path / "secret").write_text("segredo")
    declaration = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    with pytest.raises(ParecidoError, match="entities"):
        read(tmp_path, f"{declaration}<a>{PAIR.format(1, 3, '<h>&x;</h>')}</a>", "bad.xml")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b'a,b\num,dois\n"tres,quatro\n', "row 3.*quotation"),
        ("a.csv", b"a,b\num,dois\num,dois\num,dois,tres\num,dois\n", "row 4: 3 cells"),
        ("a.csv", bytes(range(256)), "not text"),
        ("a.jsonl", b'{"a": 1}\n[2]\n', "row 2"),
        ("a.parquet", b"PAR1 and no more", "not a whole"),
        ("a.xlsx", b"PK\x03\x04 and no more", "not a whole"),
    ],
)
def test_broken_files_get_a_message(tmp_path, name, content, message):
    with pytest.raises(ParecidoError, match=message):
        cells(read(tmp_path, content, name))


def test_formulas_stay_text_only_where_a_spreadsheet_would_run_them(tmp_path):
    row = ["=1+1", "@soma", "-5", "007", 2**60, datetime.date(2020, 1, 2)]
    for name in ("a.csv", "a.xlsx", "a.jsonl"):
        write_table(tmp_path / name, Output(list("abcdef"), [row]))
    assert cells(read_table(tmp_path / "a.csv"))[0][:4] == ["'=1+1", "'@soma", "-5", "007"]
    assert cells(read_table(tmp_path / "a.jsonl"))[0][:5] == row[:5]
    written = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in written[:5]] == [(str(cell), "s") for cell in row[:5]]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def rows():
        yield ["novo"]
        raise OSError("No space left on device")

    (tmp_path / "a.csv").write_text("antigo")
    with pytest.raises(OSError, match="No space"):
        write_table(tmp_path / "a.csv", Output(["a"], rows()))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.csv", "antigo")]
