import pytest
from django.test import Client
from hypothesis import settings

from league.actions.leagues import create_league
from league.models import Role
from league.startup import prepare_static_files
from tests.factories import client_for

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def static_files():
    prepare_static_files()


@pytest.fixture
def league(db):
    return create_league(name="The Lindens")


@pytest.fixture
def keeper(league):
    return client_for(league, Role.KEEPER)


@pytest.fixture
def scorer(league):
    return client_for(league, Role.SCORER)


@pytest.fixture
def viewer(league):
    return client_for(league, Role.VIEWER)


@pytest.fixture
def client():
    """A browser that has opened no link."""
    return Client(headers={"host": "localhost"})
