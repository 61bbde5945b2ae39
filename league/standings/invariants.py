"""What holds for a league's names, seasons and shown totals through every change."""

from collections import Counter
from itertools import count

from league.journal.journal import Journal, before_changing, before_restoring, invariant
from league.language.wording import gettext as _
from league.models import League, Player, Profile, Season, Series
from league.models.names import LONGEST_NAME, fold_name, tidy_name
from league.models.season import MOST_SEASONS
from league.play.queries.players import seated_players
from league.web.refusals import Refused


@before_restoring(Player, "folded_name", "deleted")
def player_gets_their_name_back(journal: Journal, player: Player) -> None:
    if player.deleted:
        return
    free_name(journal, player.name, player)
    # The players whom the same undo changes have not been written yet.
    changing = [player, *journal.edited(Player, "folded_name", "deleted")]
    others = journal.league.players.exclude(pk__in=[row.pk for row in changing])
    if namesake := others.filter(folded_name=player.folded_name).first():
        # Translators: Why an undo is refused. “Players” is the page of that name.
        message = _(
            "Another player is called %(name)s by now. Rename them under Players, and try again."
        )
        raise Refused(message % {"name": namesake}, code="name_taken")


def free_name(journal: Journal, name: str, player: Player) -> None:
    """Free the name for `player` by numbering a namesake who has no seat, as in “Ann (2)”.

    The namesake is not deleted, since their series may be brought back.
    """
    others = journal.league.players.exclude(pk=player.pk)
    namesake = others.filter(folded_name=fold_name(name)).first()
    if namesake and not seated_players(journal.league).contains(namesake):
        taken = set(others.values_list("folded_name", flat=True))
        names = (tidy_name(f"{namesake.name[: LONGEST_NAME - 8]} ({n})") for n in count(2))
        numbered = next(new for new in names if fold_name(new) not in taken)
        journal.update(namesake, name=numbered, folded_name=fold_name(numbered))


@before_changing(League, Profile)
def ended_seasons_keep_their_rules_and_ranking(journal: Journal) -> None:
    """Copy the league's rules and ranking into its ended seasons, before either can change."""
    league = journal.fresh(journal.league)
    # Deleted seasons too, since they can be brought back.
    seasons = Season.with_deleted.filter(league=league)
    over = seasons.filter(last_day__lt=league.today)
    over.filter(rules=None).update(rules=league.default_profile.rules)
    over.filter(league_ranking=None).update(league_ranking=league.ranking)
    # A wrong clock or time zone can have made a season seem over for a while.
    seasons.filter(last_day__gte=league.today).update(rules=None, league_ranking=None)


@invariant
def open_sheets_show_the_years_total(journal: Journal) -> None:
    """Have the sheets in play reload after a change elsewhere, such as to yesterday's racks."""
    # A new round must cost no query. Its players are at that table, unless it has come late.
    series = journal.change.series if journal.change.kind == "round_added" else None
    if series and not series.ended:
        return
    league, seasons = journal.league, journal.added_or_edited(Season, "ranking")
    if any(season.ranking and season.ranking.by == "total" for season in seasons):
        league.had_season_by_total = True
        league.save(update_fields=["had_season_by_total"])
    if league.may_rank_by_total or journal.edited(League, "ranking"):
        journal.stamp_sheets(league.series.filter(Series.not_ended(), night=None))


@invariant
def league_has_room_for_its_seasons(journal: Journal) -> None:
    if journal.added_or_edited(Season) and journal.league.seasons.count() > MOST_SEASONS:
        raise Refused(
            _("A league has at most %(most)d seasons.") % {"most": MOST_SEASONS},
            code="too_many_seasons",
        )


@invariant
def each_season_has_its_own_name(journal: Journal) -> None:
    if named := journal.added_or_edited(Season, "name"):
        names = Counter(fold_name(season.name) for season in journal.league.seasons.all())
        for season in named:
            if names[fold_name(season.name)] > 1:
                message = _("There is a season called “%(name)s” already.")
                raise Refused(message % {"name": season.name}, code="name_taken", field="name")


@invariant
def no_season_ends_before_it_begins(journal: Journal) -> None:
    for season in journal.added_or_edited(Season, "first_day", "last_day"):
        if season.last_day < season.first_day:
            raise Refused(
                _("The last day is before the first."), code="days_reversed", field="last_day"
            )
