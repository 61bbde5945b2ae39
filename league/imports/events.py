"""What History says of an import."""

from league.journal.events import Event, event
from league.language.wording import gettext as _
from league.language.wording import ngettext, npgettext
from league.standings.events import and_ranking
from league.web.figures import grouped


@event("imported")
def imported(
    *,
    rounds: int,
    series: int,
    left_out: int,
    adjustments: int = 0,
    corrected: int = 0,
    removed: int = 0,
    pads_deleted: int = 0,
    ranking: Event | None = None,
) -> str:
    only_edits = not series and (adjustments or corrected or removed)
    sentences = [] if only_edits else [_added(rounds, series)]
    if adjustments:
        # Translators: how many an import adds.
        sentence = _("Penalties, bonuses and handicaps: %(count)s.")
        sentences.append(sentence % {"count": grouped(adjustments)})
    if corrected:
        sentences.append(_("Corrections from the file: %(count)s.") % {"count": grouped(corrected)})
    if removed:
        # Translators: how many rounds an import took out of the league.
        sentence = _("Removed, since the file no longer has them: %(count)s.")
        sentences.append(sentence % {"count": grouped(removed)})
    if pads_deleted:
        sentences.append(_("The pad’s totals were deleted."))
    if left_out:
        # Translators: how many rows of a file were not imported.
        sentences.append(_("Left out: %(count)s.") % {"count": grouped(left_out)})
    return and_ranking(" ".join(sentences), ranking)


@event("answers_remembered")
def answers_remembered() -> str:
    return _("There is nothing new in this file. The answers about it are remembered.")


def _added(rounds: int, series: int) -> str:
    games = {"count": grouped(series)}
    if not rounds:
        return ngettext("Imported %(count)s game.", "Imported %(count)s games.", series) % games
    # A message has one plural, so the second number comes in a phrase of its own.
    phrase = npgettext("after “12 rounds”", "in %(count)s game", "in %(count)s games", series)
    # Translators: such as “Imported 12 rounds in 3 games.”
    sentence = ngettext(
        "Imported %(count)s round %(in_games)s.", "Imported %(count)s rounds %(in_games)s.", rounds
    )
    return sentence % {"count": grouped(rounds), "in_games": phrase % games}
