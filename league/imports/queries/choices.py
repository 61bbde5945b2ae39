"""What a league brings to the reading of a file: its rules, its names and its earlier answers."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from league.imports.reading import PLAIN_RULES, Choices, NamedRules
from league.models import League, Seating
from league.models.names import fold_name
from league.play.queries.players import players_by_uid, seated_players
from league.web.translation import name_to_translate
from scoring import Rules
from scoring.profiles import READY_BY_KEY

ANSWERS_RECALLED = 50


def profiles_of(league: League | None) -> tuple[dict[str, Rules], NamedRules]:
    """Returns the rules that an import can be scored by, and the league's default."""
    if league is None:
        return dict(READY_BY_KEY.values()), PLAIN_RULES["winner_gets_sum"]
    default = league.default_profile
    profiles = {name_to_translate(one): one.rules for one in league.profiles.filter(retired=False)}
    return profiles, NamedRules(name_to_translate(default), default.rules)


def choices_in(league: League | None, given: Choices, answers: Collection[str] = ()) -> Choices:
    """Adds what the league knows to the given choices. `answers` has the keys of the answers."""
    profiles, default = profiles_of(league)
    names = {key.removeprefix("player:") for key in answers if key.startswith("player:")}
    earlier = []
    if league:
        names.update(seated_players(league).values_list("folded_name", flat=True))
        names.update(names_from_receipts(league))
        kept = league.receipts.exclude(answers={}).order_by("-pk").values_list("answers", flat=True)
        earlier = list(kept[:ANSWERS_RECALLED])[::-1]
    return replace(
        given,
        profiles=profiles,
        known_names=names,
        league_default=default,
        earlier=earlier,
        # Somewhere it is tomorrow already.
        latest_day=timezone.localdate() + timedelta(days=1),
    )


def names_from_receipts(league: League | None) -> dict[str, str]:
    """Returns today's name of the player for whom each folded name in an earlier file stood."""
    if league is None:
        return {}
    players, ids = players_by_uid(league), _ids_from_seatings(league) | ids_from_receipts(league)
    return {folded: players[uid].name for folded, uid in ids.items() if uid in players}


def ids_from_receipts(league: League) -> dict[str, UUID]:
    """Returns the id of the player for whom each folded name stood, who may be merged by now."""
    noted = league.receipts.order_by("pk").values_list("answers__players", flat=True)
    return {name: UUID(uid) for some in noted if some for name, uid in some.items()}


def _ids_from_seatings(league: League) -> dict[str, UUID]:
    """Reads the receipts of versions 1 and 2, which knew a player by one of their seats."""
    seatings: dict[str, int] = {}
    for some in league.receipts.order_by("pk").values_list("seatings", flat=True):
        seatings |= {fold_name(name): pk for name, pk in some.items()}
    found = Seating.with_deleted.select_related("player").in_bulk(seatings.values())
    return {folded: found[pk].player.uid for folded, pk in seatings.items() if pk in found}
