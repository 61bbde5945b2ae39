"""Measuring a workbook before its reader sees it.

The reader allocates whatever a file claims, and ends the process if it cannot. Two kilobytes can
claim billions of cells: by two far corners, by a repeat count, or by one long text used often.
"""

import re
from collections import Counter
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZipFile

from league.sheets.limits import MEGABYTE, Limits

MOST_PARTS = 10_000


def measured_copy(data: bytes, limits: Limits) -> BytesIO:
    """The workbook's XML packed anew, so that the reader gets no byte that was not measured."""
    copy, gauge = BytesIO(), _Gauge(limits)
    with ZipFile(BytesIO(data)) as packed, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as out:
        names = sorted(set(packed.namelist()))
        parts = [name for name in names if name.endswith((".xml", ".rels", "mimetype"))]
        limits.check_size(sum(packed.getinfo(name).file_size for name in names), "unpacks to")
        if len(parts) > MOST_PARTS:
            raise limits.refusal("has too many tabs")
        for name in parts:
            parser = gauge.parser()
            with packed.open(name) as source, out.open(name, "w") as target:
                while chunk := source.read(MEGABYTE):
                    target.write(chunk)
                    if name != "mimetype":
                        parser.Parse(chunk)
    gauge.finish()
    copy.seek(0)
    return copy


class _Gauge:
    """Adds up the cells that each tab spans, and the characters that they would hold."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.cells = self.characters = self.tabs = self.tabs_listed = self.largest = 0
        self.row = self.column = self.height = self.width = 0
        self.rows_repeated = self.columns_repeated = 1
        # xlsx keeps each text once, and cells give its index.
        self.text_lengths: list[int] = []
        self.text_uses: Counter[int] = Counter()
        self.pending = (0, 0)
        self.in_texts = False
        self.index: str | None = None

    def parser(self) -> expat.XMLParserType:
        self._next_tab()
        self.in_texts = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._doctype
        return parser

    def finish(self) -> None:
        self._next_tab()
        # A list of tabs can name the same one again and again.
        self.cells += max(self.tabs_listed - self.tabs, 0) * self.largest
        self._hold(sum(self.text_uses[at] * size for at, size in enumerate(self.text_lengths)))
        self._fill(0, 0)

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "c":
            self._xlsx_cell(attributes)
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif name == "si":
            self.in_texts = True
            self.text_lengths.append(0)
        elif name == "sheet":
            self.tabs_listed += 1
        elif name == "sheetData":
            self.tabs += 1
        elif name == "sst":
            self._hold(_count(attributes, "uniqueCount"))
        elif name in ("v", "is", "f", "p"):
            self._fill(*self.pending)
        else:
            self._ods_element(name, attributes)

    def _xlsx_cell(self, attributes: dict[str, str]) -> None:
        self._count_text_use()
        self.in_texts = False
        self.index = "" if attributes.get("t") == "s" else None
        row, self.column = self.row, self.column + 1
        if "r" in attributes:
            if not (found := re.fullmatch(r"([A-Z]{1,3})(\d{1,9})", attributes["r"], re.ASCII)):
                raise ValueError("This is not the address of a cell.")
            row, self.column = int(found[2]), 0
            for letter in found[1]:
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        # Only a cell with something in it counts: formatting often reaches the sheet's far end.
        self.pending = (row, self.column)

    def _ods_element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table":
            self._next_tab()
        elif name == "table-row":
            self.rows_repeated = _count(attributes, "number-rows-repeated")
            self.row, self.column = self.row + self.rows_repeated, 0
        elif name in ("table-cell", "covered-table-cell"):
            self.columns_repeated = _count(attributes, "number-columns-repeated")
            self.column += self.columns_repeated
            self.pending = (self.row, self.column)
            if held := [
                text for key, text in attributes.items() if re.search("value|formula", key)
            ]:
                self._fill(*self.pending)
                self._text("".join(held))
        elif name == "s":
            self._hold(_count(attributes, "c") * self.rows_repeated * self.columns_repeated)

    def _text(self, text: str) -> None:
        if self.in_texts:
            self.text_lengths[-1] += len(text)
            return
        if self.index is not None:
            self.index += text
        self._hold(len(text) * self.rows_repeated * self.columns_repeated)

    def _count_text_use(self) -> None:
        if self.index is not None:
            self.text_uses[int(self.index.strip() or 0)] += 1
            self.index = None

    def _fill(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row), max(self.width, column)
        if self.cells + self.height * self.width > self.limits.cells:
            raise self.limits.refusal(f"spreads over more than {self.limits.cells:,} cells")

    def _hold(self, characters: int) -> None:
        self.characters += characters
        self.limits.check_size(self.characters, "unpacks to")

    def _next_tab(self) -> None:
        self._count_text_use()
        self.cells += self.height * self.width
        self.largest = max(self.largest, self.height * self.width)
        self.row = self.column = self.height = self.width = 0
        self.rows_repeated = self.columns_repeated = 1
        self.pending = (0, 0)

    def _doctype(self, *declaration: object) -> None:
        if declaration[-1]:
            raise ValueError("No workbook declares entities.")


def _count(attributes: dict[str, str], name: str) -> int:
    counts = (int(text) for key, text in attributes.items() if key.rpartition(":")[2] == name)
    return max([1, *counts])
