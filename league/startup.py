"""What must be in place before a command runs. All of it is safe to repeat."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from league import data_directory

# django-htmx ships several builds, and the pages load one.
UNUSED_STATIC_FILES = ["ext", "htmax*", "htmx-4*", "htmx-2.js"]


def prepare_database() -> None:
    with data_directory.lock(settings.DATA_DIR):
        if connection.vendor == "sqlite" and not connection.is_in_memory_db():  # type: ignore[attr-defined]
            # It holds the links' secrets.
            Path(connection.settings_dict["NAME"]).touch(mode=0o600)
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


def prepare_static_files() -> None:
    digest = hashlib.sha256()
    for finder in get_finders():
        for path, storage in sorted(finder.list(UNUSED_STATIC_FILES), key=lambda found: found[0]):
            digest.update(path.encode() + Path(storage.path(path)).read_bytes())
    marker = settings.DATA_DIR / "static.sha256"
    with data_directory.lock(settings.DATA_DIR):
        collected = Path(settings.STATIC_ROOT).is_dir() and marker.exists()
        if not collected or marker.read_text() != digest.hexdigest():
            marker.unlink(missing_ok=True)
            call_command(
                "collectstatic",
                clear=True,
                interactive=False,
                ignore_patterns=UNUSED_STATIC_FILES,
                verbosity=0,
            )
            marker.write_text(digest.hexdigest())
