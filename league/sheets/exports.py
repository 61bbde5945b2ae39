from collections.abc import Callable
from typing import IO, NamedTuple

from league.models import League
from league.sheets.csv_export import write_csv
from league.sheets.json_export import write_json
from league.sheets.xlsx_export import write_xlsx


class Export(NamedTuple):
    write: Callable[[League, IO[bytes]], None]
    content_type: str


EXPORTS = {
    "json": Export(write_json, "application/json"),
    "csv": Export(write_csv, "text/csv; charset=utf-8"),
    "xlsx": Export(write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
