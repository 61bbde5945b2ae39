from league.models import Series


def stamp_if_admitted(league_id: str, series_id: int, secrets: list[str]) -> int | None:
    """The series' stamp, if one of the secrets is a standing link of its league."""
    admitted = Series.objects.filter(
        pk=series_id, league_id=league_id, league__links__secret__in=secrets
    )
    return next(iter(admitted.values_list("stamp", flat=True)), None)
