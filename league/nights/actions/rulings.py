"""A referee's powers: penalties and disqualifications, and taking them back."""

from league.journal.door import action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.wording import gettext as _
from league.models import Attendee, Role
from league.models.night import MOST_PENALTIES
from league.nights import events
from league.nights.actions.people import leave
from league.nights.queries.nights import load_night
from league.play.actions.adjustments import adjust
from league.web.refusals import Refused
from scoring.rankings import MOST_PLACING_POINTS


@action(Role.SCORER)
def give_penalty(
    journal: Journal, *, attendee: Attendee, points: float, reason: str, sitting: int | None = None
) -> Event | None:
    """Take placing points off a player or, with `sitting`, points at their table in that one."""
    attendee = journal.fresh(attendee)
    night, player = journal.fresh(attendee.night), attendee.player
    _check_reason(reason)
    if not points > 0:
        raise Refused(_("Give a number above 0."), code="invalid", field="points")
    if sitting is not None:
        sheet = load_night(night).tables_of(player).get(sitting)
        if sheet is None:
            message = _("%(name)s is not in this sitting.") % {"name": player}
            raise Refused(message, code="not_in_sitting")
        if points != int(points):
            raise Refused(_("Points at a table are whole numbers."), code="invalid", field="points")
        return adjust.write(
            journal, series=sheet.series, names=[player.name], points=-int(points), reason=reason
        )
    if points > MOST_PLACING_POINTS:
        message = _("That can be at most %(most)s points.") % {"most": MOST_PLACING_POINTS}
        raise Refused(message, code="invalid", field="points")
    if len(attendee.penalties) >= MOST_PENALTIES:
        message = _("A player can have at most %(most)d such penalties.")
        raise Refused(message % {"most": MOST_PENALTIES}, code="too_many_penalties")
    penalty = {"points": points, "reason": reason, "stage": attendee.stage}
    journal.update(attendee, penalties=[*attendee.penalties, penalty])
    return events.penalised(name=player.name, points=points, reason=reason)


@action(Role.SCORER)
def lift_penalty(journal: Journal, *, attendee: Attendee, position: int, version: str) -> Event:
    """Take back a penalty in placing points. `version` is the attendee's `penalties_version`."""
    attendee = journal.fresh(attendee)
    penalties = list(attendee.penalties)
    if version != attendee.penalties_version or position not in range(len(penalties)):
        message = _("The penalties have changed meanwhile. Look at them, and try again.")
        raise Refused(message, code="changed_since")
    lifted = penalties.pop(position)
    journal.update(attendee, penalties=penalties)
    return events.penalty_lifted(name=attendee.player.name, reason=lifted["reason"])


@action(Role.SCORER)
def disqualify(
    journal: Journal, *, attendee: Attendee, reason: str, on_slip: bool = False
) -> Event:
    """Take away a player's place and placing points. They leave their table as anyone does."""
    attendee = journal.fresh(attendee)
    night = journal.fresh(attendee.night)
    _check_reason(reason)
    journal.update(attendee, disqualified=reason)
    if night.drawn and not (night.ended or attendee.left):
        # A bye is worth nothing to them now, and counts again if they are reinstated.
        leave.write(journal, attendee=attendee, on_slip=on_slip, keeps_bye=True)
    return events.disqualified(name=attendee.player.name, reason=reason)


@action(Role.SCORER)
def reinstate(journal: Journal, *, attendee: Attendee) -> Event:
    """Give a disqualified player their place again. Whether they play on is a separate step."""
    attendee = journal.fresh(attendee)
    journal.update(attendee, disqualified="")
    return events.reinstated(name=attendee.player.name)


def _check_reason(reason: str) -> None:
    if not reason:
        raise Refused(_("Give the reason."), code="invalid", field="reason")
