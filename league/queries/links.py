from league.models import Link


def links_held(secrets: list[str]) -> list[Link]:
    """The highest standing link in each league, in the order of the secrets."""
    links = Link.objects.filter(secret__in=secrets).select_related("league")
    best: dict[str, Link] = {}
    for link in sorted(links, key=lambda link: secrets.index(link.secret)):
        best[link.league_id] = max(link, best.get(link.league_id, link), key=lambda one: one.role)
    return list(best.values())
