"""Renaming, merging, hiding and retiring players, and choosing their faces. No rack changes."""

from django.db.models import F

from league.journal.door import action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.dates import long_date
from league.language.wording import gettext as _
from league.models import Adjustment, Attendee, Bye, Player, Role, Seating, Series
from league.models.names import TEAM_JOINER, fold_name, team_names
from league.play.queries.players import seated_players
from league.play.queries.sheets import Sheet, load_sheets
from league.standings import events
from league.standings.invariants import free_name
from league.standings.queries.played import series_in_order
from league.web.refusals import Refused
from scoring.tiles.tile_set import FEWEST_SEATS


@action(Role.SCORER)
def rename_player(journal: Journal, *, player: Player, name: str, version: str) -> Event:
    player = journal.fresh(player, version=version)
    if TEAM_JOINER in f" {name} " or len(team_names(name)) > 1:
        raise Refused(
            _("A plus joins two players into a team. Leave it out."),
            code="name_is_team",
            field="name",
        )
    others = seated_players(journal.league).exclude(pk=player.pk)
    if namesake := others.filter(folded_name=fold_name(name)).first():
        message = _(
            "There is a player called %(name)s already. "
            "If they are the same person, the owner can merge the two."
        )
        raise Refused(message % {"name": namesake}, code="name_taken", field="name")
    free_name(journal, name, player)
    was = player.name
    journal.update(player, name=name, folded_name=fold_name(name))
    return events.player_renamed(was=was, name=name)


@action(Role.SCORER)
def choose_face(journal: Journal, *, player: Player, hue: int, symbol: str) -> Event:
    player = journal.fresh(player)
    journal.update(player, hue=hue, symbol=symbol)
    return events.face_chosen(name=player.name)


@action(Role.OWNER)
def set_hidden(journal: Journal, *, player: Player, hidden: bool) -> Event:
    player = journal.fresh(player)
    journal.update(player, hidden=hidden)
    return events.player_hidden(name=player.name, hidden=hidden)


@action(Role.OWNER)
def set_retired(journal: Journal, *, player: Player, retired: bool) -> Event:
    player = journal.fresh(player)
    journal.update(player, retired=retired)
    return events.player_retired(name=player.name, retired=retired)


@action(Role.OWNER)
def merge_players(journal: Journal, *, player: Player, into: Player) -> Event:
    """Give `into` all of the player's seats. They stay hidden or retired only if both were."""
    player, into = journal.fresh(player), journal.fresh(into)
    if player == into:
        raise Refused(_("Choose another player."), code="same_player", field="into")
    _check_never_met(player, into)
    # Seats in deleted series stay. Undo refuses to bring those back while the merge stands.
    seatings = Seating.objects.filter(series__deleted=False)
    taken = set(seatings.filter(player=into).values_list("series", "seat"))
    with_both = journal.league.series.filter(Series.not_ended())
    for either in (player, into):
        playing = seatings.filter(player=either, away=False)
        with_both = with_both.filter(pk__in=playing.values("series"))
    for sheet in load_sheets(with_both):
        _leave_one_seat(journal, sheet, [player, into])
    _merge_adjustments(journal, player, into)
    for seating in seatings.filter(player=player):
        if (seating.series_id, seating.seat) in taken:
            journal.update(seating, deleted=True)
        else:
            journal.note(seating, {"player": str(player.pk)}, {"player": str(into.pk)})
    seatings.filter(player=player).update(player=into)
    _merge_at_nights(journal, player, into)
    journal.update(player, deleted=True, merged_into=into)
    if player.symbol and not into.symbol:
        journal.update(into, hue=player.hue, symbol=player.symbol)
    shown = into.hidden and not player.hidden
    journal.update(
        into, hidden=into.hidden and player.hidden, retired=into.retired and player.retired
    )
    return events.players_merged(name=player.name, into=into.name, shown=shown)


def _merge_adjustments(journal: Journal, player: Player, into: Player) -> None:
    """Give `into` the player's adjustments, while both have their seats. One handicap is enough."""
    journal.update(into, handicap=into.handicap or player.handicap)
    in_force = Adjustment.objects.filter(
        series__deleted=False,
        series__seatings__player=F("player"),
        series__seatings__deleted=False,
    ).distinct()
    # Also where `into` has lost their seat, since the merge may give them one again.
    with_handicap = set(into.adjustments.filter(handicap=True).values_list("series", flat=True))
    for row in in_force.filter(player=player):
        if row.handicap and row.series_id in with_handicap:
            journal.update(row, deleted=True)
        else:
            journal.update(row, player=into)


def _merge_at_nights(journal: Journal, player: Player, into: Player) -> None:
    for bye in Bye.objects.filter(player=player, series__deleted=False):
        journal.update(bye, player=into)
    for attendee in Attendee.objects.filter(player=player, night__deleted=False):
        if twin := Attendee.objects.filter(player=into, night=attendee.night_id).first():
            journal.update(twin, **twin.merged_with(attendee))
            journal.update(attendee, deleted=True)
        else:
            journal.update(attendee, player=into)


def _leave_one_seat(journal: Journal, sheet: Sheet, merging: list[Player]) -> None:
    """Send one of two seats away, so that no round asks one person for two racks."""
    seats = {sheet.seat_of[player].number: sheet.seat_of[player] for player in merging}
    if len(seats) > 1 and len(sheet.playing) > FEWEST_SEATS:
        # A team's seat plays on.
        spare = min(seats.values(), key=lambda seat: (len(seat.players), seat.number))
        for seating in sheet.series.seatings.filter(seat=spare.number):
            journal.update(seating, away=True)


def _check_never_met(one: Player, other: Player) -> None:
    """Refuse to merge two players who were in the same round, or in the same final totals."""
    shared = Series.objects.all()
    for player in (one, other):
        shared = shared.filter(pk__in=Seating.objects.filter(player=player).values("series"))
    for series in series_in_order(shared):
        # Number 0 stands for the final totals.
        for number, seats in enumerate([series.final_places, *series.rounds]):
            if {one.pk, other.pk} <= set(series.players_at(seats)):
                day = long_date(series.day)
                values = {"one": one, "other": other, "number": number, "date": day}
                raise Refused(
                    _have_met_message(in_round=bool(number), dated=bool(series.day)) % values,
                    code="have_met",
                    field="into",
                )


def _have_met_message(*, in_round: bool, dated: bool) -> str:
    if in_round and dated:
        return _(
            "%(one)s and %(other)s both played in round %(number)d of the game of %(date)s, "
            "so they cannot be one person."
        )
    if in_round:
        return _(
            "%(one)s and %(other)s both played in round %(number)d of the game without a date, "
            "so they cannot be one person."
        )
    if dated:
        return _(
            "%(one)s and %(other)s both played in the game of %(date)s, "
            "so they cannot be one person."
        )
    return _(
        "%(one)s and %(other)s both played in the game without a date, "
        "so they cannot be one person."
    )
