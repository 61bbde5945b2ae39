from league.models import League, Profile


def default_profile(league: League) -> Profile:
    """The keeper's choice; until there is one, the profile of the league's first series."""
    first_series = league.series.order_by("pk").values_list("profile", flat=True)
    chosen = league.default_profile_id or first_series.first()
    profiles = list(league.profiles.all())
    return min(profiles, key=lambda profile: (profile.retired, profile.pk != chosen))
