"""What browser/worker.js calls: the web server's part, for one phone."""

import sys
from contextlib import closing
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from league.hosting import startup
from league.hosting.database_file import migrations_in
from league.hosting.renumbering import skipped_ids_kept
from league.models import League, Night
from league.play.queries.series import sheets_in_play
from league.pocket.middleware import NOT_STORED
from league.pocket.settings import PREFIX

# Migrated when the edition was built. A phone's first database is a copy of it.
EMPTY_DATABASE = settings.PACKAGE_DIR / "pocket" / "empty.sqlite3"

application = WSGIHandler()


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    changed_database: bool


def open_database(saved: bytes) -> bool:
    """Start from the database that the phone has saved, if any. Say whether it needs migrating.

    A newer release's is refused here, or it would replace the copy from before that release.
    """
    settings.SQLITE_FILE.write_bytes(saved or EMPTY_DATABASE.read_bytes())
    applied = migrations_in(settings.SQLITE_FILE)
    if differs := applied != migrations_in(EMPTY_DATABASE):
        startup.refuse_newer(applied, "This phone's database")
    return differs


def migrate() -> None:
    startup.migrate()


def is_mid_game() -> bool:
    """Say whether a game or a night is under way, in any league. An update must then wait."""
    games = (sheets_in_play(league) for league in League.objects.all())
    return any(games) or Night.objects.filter(Night.is_on()).exists()


def answer(
    method: str, url: str, headers: dict[str, str], body: bytes, not_stored: bool = False
) -> Answer:
    started: list[Any] = []

    def start_response(*status_and_headers: Any) -> Any:
        started.extend(status_and_headers)

    environ = _wsgi_environment(method, url, headers, body) | {NOT_STORED: not_stored}
    before = _rows_written()
    with closing(application(environ, start_response)) as response:
        content = response.getvalue()
    status, response_headers = started
    return Answer(int(status[:3]), response_headers, content, _rows_written() != before)


def take_back(saved: bytes) -> None:
    """Return to the database that the phone has saved, since it could not save a later one.

    The caches know their entries by ids, so the ids that were just given out are not used again.
    """
    with skipped_ids_kept():
        connection.close()
        open_database(saved)


def _rows_written() -> int:
    connection.ensure_connection()
    return int(connection.connection.total_changes)


def _wsgi_environment(
    method: str, url: str, headers: dict[str, str], body: bytes
) -> dict[str, object]:
    address = urlsplit(url)
    return {
        **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
        "HTTP_HOST": address.netloc,
        "REQUEST_METHOD": method,
        "PATH_INFO": unquote(address.path.removeprefix(PREFIX), "latin-1"),
        "QUERY_STRING": address.query,
        "CONTENT_TYPE": headers.get("content-type", ""),
        "CONTENT_LENGTH": len(body),
        "REMOTE_ADDR": "127.0.0.1",
        "wsgi.url_scheme": address.scheme,
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
