"""The application, for hosts who bring their own WSGI server."""

import os

import django
from django.core.handlers.wsgi import WSGIHandler

os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
django.setup(set_prefix=False)

from league.startup import prepare_database, prepare_static_files  # noqa: E402 (needs the models)

prepare_database()
prepare_static_files()
application = WSGIHandler()
