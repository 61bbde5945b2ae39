"""Template tags by which a sheet and a result show the year's total beside their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from django import template
from django.utils.html import format_html

from league.language.wording import pgettext
from league.models import League, Player
from league.play.queries.sheets import Sheet
from league.play.views.board import CROWDED
from league.standings.queries.year_total import RestOfYear, rest_of_year
from league.web.figures import signed
from scoring.standings.tallies import Ledger

register = template.Library()
# The rules by which the same racks can give other points.
_scoring_of = attrgetter("convention", "blocked", "loss_cap", "win_bonus", "runner_up_bonus")


@dataclass
class YearTotals:
    rest: RestOfYear
    sheet: Sheet

    @cached_property
    def tonight(self) -> Ledger[Player]:
        """The series as the standings score it, which may not be as its own rules do."""
        ledger: Ledger[Player] = Ledger(self.rest.rules, rated=False)
        if self.sheet.series.counts:
            ledger.add(self.sheet.played)
        return ledger

    @property
    def label(self) -> str:
        if self.rest.year:
            return f"{self.rest.year}:"
        if len(self.sheet.teams) >= CROWDED:
            # Translators: “Season”, before a player’s total, in at most five characters.
            return pgettext("before a total", "Seas.")
        return pgettext("before a total", "Season:")


@register.simple_tag
def year_totals(league: League, sheet: Sheet) -> YearTotals | None:
    rest = rest_of_year(league, sheet)
    return YearTotals(rest, sheet) if rest else None


@register.simple_tag
def year_total(totals: YearTotals, players: Sequence[Player]) -> str:
    """Write a column's total for the year, such as “2026: +432”. Partners need the same total."""
    rest, series = totals.rest, totals.sheet.series
    parts = {(rest.points.get(one.pk), totals.tonight.tallies[one].points) for one in players}
    earlier, tonight = parts.pop()
    if parts or earlier is None:
        return ""
    total = signed(earlier + tonight)
    if series.counts:
        # `dock.js` adds the waiting rounds to this value. Without one, it shows no figure.
        value = earlier if _scoring_of(series.rules) == _scoring_of(rest.rules) else ""
        total = format_html('<data value="{}" dir="ltr">{}</data>', value, total)
    return format_html('<span class="hint">{} {}</span>', totals.label, total)
