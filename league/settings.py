"""Settings. What a host may change comes from the environment: see docs/reference/server.md."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from league.hosting.data_directory import open_directory
from league.hosting.installation import Installation
from league.language.catalogues import ENGLISH, LOCALE_DIR, languages

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent

DATA_DIR = Path(env.str("RACKBOOK_DATA", "") or platformdirs.user_data_dir("rackbook", False))
DATA_DIR = DATA_DIR.expanduser().resolve()
# What `rackbook install` has kept holds for every command, unless the environment says otherwise.
for name, value in Installation.read(DATA_DIR).environment.items():
    os.environ.setdefault(name, value)
SQLITE_FILE = DATA_DIR / "rackbook.sqlite3"
backups: str = env.str("RACKBOOK_BACKUPS", "") or str(DATA_DIR / "backups")
BACKUP_DIR = None if backups.lower() == "off" else Path(backups).expanduser().absolute()
second_backups: str = env.str("RACKBOOK_SECOND_BACKUPS", "")
SECOND_BACKUP_DIR = Path(second_backups).expanduser().absolute() if second_backups else None
NEW_LEAGUES: bool = env.bool("RACKBOOK_NEW_LEAGUES", True)

url: str = env.str("RACKBOOK_URL", "").rstrip("/").lower()
if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", url):
    raise ImproperlyConfigured(
        "RACKBOOK_URL must look like https://scores.example.org, or at home http://192.168.1.20:8000."
    )
# Set when Rackbook is hosted, behind an HTTPS proxy.
PUBLIC_URL = url if url.startswith("https:") else ""
# Set at home, on a machine that cannot tell its own address.
HOME_URL = "" if PUBLIC_URL else url
try:
    proxies: str = env.str("RACKBOOK_PROXY", "") or ("127.0.0.1" if PUBLIC_URL else "")
    PROXIES = [ip_network(one, strict=False) for one in proxies.replace(",", " ").split()]
except ValueError:
    raise ImproperlyConfigured(
        "RACKBOOK_PROXY must list addresses or networks, such as 10.0.0.2,172.16.0.0/12."
    ) from None

# True in the pocket edition, where the site runs inside a phone's browser: see pocket/settings.py.
POCKET = False
# What `rackbook pocket` has built, for a Rackbook under HTTPS to serve.
POCKET_DIR = Path(env.str("RACKBOOK_POCKET_DIR", "") or DATA_DIR / "pocket").expanduser()
# A pocket edition that is published elsewhere.
POCKET_URL: str = env.str("RACKBOOK_POCKET_URL", "")
if POCKET_URL and not re.fullmatch(r"https://[^\s?#]+", POCKET_URL):
    raise ImproperlyConfigured("RACKBOOK_POCKET_URL must look like https://example.org/rackbook/.")

DEBUG = False
SECRET_KEY = open_directory(DATA_DIR)

INSTALLED_APPS = [
    "league",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "league.hosting.middleware.head_as_get",
    "league.hosting.middleware.own_hosts_only",
    "league.web.middleware.trim_lasting_files",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "league.web.middleware.never_stored",
    "league.access.rate_limits.say_when_to_retry",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "league.web.middleware.readers_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "league.access.keyring.carry_keyring",
    "league.web.middleware.close_failed_cursors",
    "league.api.middleware.route_to_api",
    "league.outages.ExplainOutages",
    "league.web.errors.ExplainRefusals",
]

ROOT_URLCONF = "league.urls"

# The app "template_partials" would set these up, but imports Django's whole admin to do so.
loaders = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
cached_loader = ("django.template.loaders.cached.Loader", loaders)
# A checkout keeps the templates here; a wheel carries them inside the app.
TEMPLATE_DIRS = [] if (PACKAGE_DIR / "templates").is_dir() else [PACKAGE_DIR.parent / "templates"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": TEMPLATE_DIRS,
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [cached_loader])],
            "context_processors": [
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.request",
                "league.access.guards.league_context",
                "league.copies.views.tags.read_only_night",
                "league.photos.extra.camera_context",
                "league.web.views.browsers_choices",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                # After Django's i18n, whose `blocktranslate` it replaces.
                "league.language.tags",
                "league.copies.views.tags",
                "league.nights.views.tags",
                "league.standings.views.tags",
                "league.web.tags",
            ],
        },
    }
]
# For `{% cache %}`, with room for the scores and the state of a thousand tables.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 4000},
    }
}
FORM_RENDERER = "league.web.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": {**env.db("DATABASE_URL"), "CONN_HEALTH_CHECKS": True}}
    # psycopg would wait 130 seconds before a user could be told that the database is away.
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    # Each thread keeps a connection, and PostgreSQL allows all processes together 100.
    THREADS = 16
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": SQLITE_FILE}}
    # Enough that some threads are free while others wait for an import or for standings.
    THREADS = 32
DATABASES["default"]["CONN_MAX_AGE"] = None
# SQLite's write-ahead log is moved into the database once it is longer than this.
WAL_BYTES = 4_000_000
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["OPTIONS"] = {
        # A writer takes its lock at BEGIN, where it can wait for it, as behind a large import.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        # The default of 128 takes a third of a megabyte more for each thread.
        "cached_statements": 48,
        "init_command": (
            "PRAGMA journal_mode=WAL;"
            # In WAL mode only FULL syncs each commit, and macOS needs fullfsync to reach the disk.
            "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            # Each INSERT of an import keeps a small journal, which would otherwise be a file.
            "PRAGMA temp_store=MEMORY;"
            # A transaction's first 20 MB wait in memory, so that an import writes each page once.
            "PRAGMA cache_spill=5000;"
            # SQLite's own checkpoints are not safe beside other writers: see database_guard.py.
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={WAL_BYTES}"
        ),
    }
# Only `rackbook restore` opens this one: see hosting/staging.py.
DATABASES["staged"] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / ".rackbook-staged" / "backup.sqlite3",
}
DATABASE_ROUTERS = ["league.hosting.staging.StagingRouter"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "league.hosting.static_files.Storage"},
}

LANGUAGE_CODE = ENGLISH
LANGUAGES = languages()
LOCALE_PATHS = [LOCALE_DIR]
LANGUAGE_COOKIE_NAME = "language"
# The longest that browsers keep a cookie.
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        # Where there is no wake lock, NoSleep.js keeps the screen on with an inline video.
        "media-src": ["data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
SECURE_REFERRER_POLICY = "strict-origin"
CSRF_FAILURE_VIEW = "league.web.errors.expired_form"

if PUBLIC_URL:
    public = urlsplit(PUBLIC_URL)
    ALLOWED_HOSTS = [public.hostname]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    # There are no sessions, but the cookie of messages goes by their setting.
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    # A container asks itself, not through the proxy.
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_SSL_HOST = public.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for `includeSubDomains` and `preload`, but names under ours are not ours to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # A laptop's address changes while it serves, so `own_hosts_only` does this check.
    ALLOWED_HOSTS = ["*"]
    # Browsers ignore this header on plain HTTP, with a warning.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacted": {"class": "league.hosting.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # Its warnings are about what visitors send.
        "uvicorn": {"level": "ERROR"},
        # It warns when it cannot say goodbye to a network that the computer has left.
        "zeroconf": {"level": "ERROR"},
    },
}
