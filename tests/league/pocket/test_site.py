"""What the phone's worker calls, without a browser."""

import sqlite3
from contextlib import closing

import pytest

from league.hosting.errors import HostingError
from league.pocket import site


def database_with(*migrations):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE django_migrations (app, name)")
        for name in migrations:
            database.execute("INSERT INTO django_migrations VALUES ('league', ?)", [name])
        return database.serialize()


def test_newer_database_is_refused_before_it_can_replace_the_copy(settings, tmp_path, monkeypatch):
    settings.SQLITE_FILE = tmp_path / "phone.sqlite3"
    monkeypatch.setattr(site, "EMPTY_DATABASE", tmp_path / "empty.sqlite3")
    site.EMPTY_DATABASE.write_bytes(database_with("0001_initial"))
    assert site.open_database(database_with("0001_initial")) is False
    assert site.open_database(database_with()) is True
    with pytest.raises(HostingError, match="from a newer Rackbook"):
        site.open_database(database_with("0001_initial", "0999_later"))
