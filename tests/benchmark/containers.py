"""Large files of the formats that are not text. The values are random and mean nothing."""

import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Callable

from formats import choose_kernel_name, generate_user_table

ROCPD_FIXTURE = Path(__file__).parents[1] / "fixtures" / "rocprof-database" / "results.sql"


def format_xlsx_cell(text: str) -> str:
    return f"<c><v>{text}</v></c>" if text[0].isdigit() else f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def write_xlsx(path: Path, rng: Random, rows: int) -> None:
    sheet = "".join(
        f"<row>{''.join(map(format_xlsx_cell, line.split(',')))}</row>" for line in generate_user_table(rng, rows)
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", '<workbook><sheets><sheet name="Times" r:id="a"/></sheets></workbook>')
        workbook.writestr(
            "xl/_rels/workbook.xml.rels",
            '<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml" Type="'
            'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>',
        )
        workbook.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{sheet}</sheetData></worksheet>")


def write_rocpd(path: Path, rng: Random, rows: int) -> None:
    """Appends `rows` launches, each with its API call, to the fixture of the tests."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(ROCPD_FIXTURE.read_text())
        for kernel in range(2, 42):
            database.execute("INSERT INTO rocpd_info_kernel_symbol_a VALUES (?, ?)", (kernel, choose_kernel_name(rng)))
        for row in range(10, rows + 10):
            start, call, launch = row * 9000, 2 * row, 2 * row + 1
            database.executemany("INSERT INTO rocpd_event_a VALUES (?, ?, ?, '{}')", ((call, 1, row), (launch, 0, row)))
            database.execute("INSERT INTO rocpd_region_a VALUES (7, 7, ?, ?, 3, ?)", (start - 900, start - 100, call))
            database.execute(
                "INSERT INTO rocpd_kernel_dispatch_a VALUES (1, ?, 0, ?, ?, 1024, 1, 1, 256, 1, 1, ?)",
                (rng.randrange(2, 42), start, start + rng.randrange(1000, 8000), launch),
            )


# For each kind: the file extension and the writer.
CONTAINER_WRITERS: dict[str, tuple[str, Callable[[Path, Random, int], None]]] = {
    "xlsx": ("xlsx", write_xlsx),
    "rocpd": ("db", write_rocpd),
}
