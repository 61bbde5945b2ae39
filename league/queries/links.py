from typing import Any, NamedTuple

from league.models import League, Link, Role

ADMISSION = """
    SELECT league.*, link.role, link.secret
    FROM league_league league JOIN league_link link ON link.league_id = league.id
    WHERE league.id = %s AND link.secret IN ({secrets})
    ORDER BY link.role DESC
"""


class Admission(NamedTuple):
    league: League
    role: Role
    secret: str


def admission(league_id: str, secrets: list[str]) -> Admission | None:
    """By the league's highest link among the secrets. Raw, because every request runs it."""
    if not secrets:
        return None
    query = ADMISSION.format(secrets=", ".join(["%s"] * len(secrets)))
    league: Any = next(iter(League.objects.raw(query, [league_id, *secrets])), None)
    return league and Admission(league, Role(league.role), league.secret)


def links_held(secrets: list[str]) -> list[Link]:
    """The highest standing link in each league, in the order of the secrets."""
    links = Link.objects.filter(secret__in=secrets).select_related("league")
    best: dict[str, Link] = {}
    for link in sorted(links, key=lambda link: secrets.index(link.secret)):
        best[link.league_id] = max(link, best.get(link.league_id, link), key=lambda one: one.role)
    return list(best.values())
