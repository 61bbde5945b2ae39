import secrets

from django.db import transaction

from league.actions.journal import Author, Journal, action, lock_league
from league.models import Change, League, Link, Profile, Role
from scoring.profiles import READY_PROFILES


@transaction.atomic
def create_league(*, name: str, league_id: str | None = None) -> League:
    """A league with its links and ready profiles. The same id again gives the same league."""
    league, created = League.objects.get_or_create(
        pk=league_id or secrets.token_hex(5), defaults={"name": name}
    )
    if created:
        Link.objects.bulk_create(Link(league=league, role=role) for role in Role)
        Profile.objects.bulk_create(
            Profile(league=league, name=name, rules=rules) for name, rules in READY_PROFILES.items()
        )
    return league


@action(undo_role=Role.KEEPER)
def rename_league(journal: Journal, *, name: str, version: str) -> str:
    journal.update(journal.fresh(journal.league, version=version), name=name)
    return f"The league is now called {name}."


@transaction.atomic
def replace_link(author: Author, *, role: Role, secret: str) -> Link:
    """Goes on the record without edits: the old secret is not kept, so there is no undo."""
    league = lock_league(author.league)
    _, created = Change.objects.get_or_create(
        league=league,
        key=author.key,
        defaults={
            "role": author.role,
            "summary": f"The {role.label.lower()} link was replaced.",
            "edits": [],
        },
    )
    if created:
        league.links.filter(role=role).update(secret=secret)
        if role == Role.KEEPER:
            set_keeper_link_saved(league=league, saved=False)
    return league.links.get(role=role)


def set_keeper_link_saved(*, league: League, saved: bool) -> None:
    League.objects.filter(pk=league.pk).update(keeper_link_saved=saved)


@transaction.atomic
def delete_league(*, league: League) -> None:
    lock_league(league).delete()
