"""The options of `rackbook import`, as the answers that a plan takes."""

import codecs
from typing import Any

from babel import default_locale
from django.core.management.base import CommandError

from league.grids.dates import YEARS
from league.grids.tabs import mark_key
from league.imports.queries.choices import profiles_of
from league.imports.queries.plan import Plan
from league.imports.reading import EVERY_ROW, PLAIN_RULES, ROLES, Choices
from league.models import League
from league.models.names import fold_name, tidy_name


def roles_of(part: str) -> list[str]:
    return [*ROLES[part], *(ROLES["turn"] if part == "tab" else ())]


def choices_given(options: dict[str, Any]) -> Choices:
    """The encoding is no answer, since the command takes more of them than a question offers."""
    try:
        encoding = options["encoding"] and codecs.lookup(options["encoding"]).name
    except LookupError:
        raise CommandError("--encoding takes a name such as cp1250 or shift_jis.") from None
    return Choices(encoding=encoding, language=default_locale("LC_CTYPE") or "")


def answers_in(league: League | None, options: dict[str, Any]) -> dict[str, str]:
    if options["year"] and options["year"] not in YEARS:
        raise CommandError("--year takes a year, such as 2025.")
    plain = ("kind", "dates", "year", "backwards", "changed", "missing", "pad", "again", "yes")
    answers = {key: str(options[key]) for key in plain if options[key]}
    if options["skip_bad_rows"]:
        answers.setdefault("changed", "keep")
    if wanted := options["profile"]:
        answers["profile"] = _profile_called(wanted, league)
    for written, name in _names(options).items():
        answers[mark_key("column", written)] = "player" if name else "out"
        if name:
            answers[f"player:{written}"] = name
    return answers | _marks(options)


def check_targets(plan: Plan, options: dict[str, Any]) -> None:
    """Refuses an option about something that the file lacks: a typo must not pass for an answer."""
    reading = plan.reading
    if any(question.key == "encoding" for question in plan.questions):
        return
    keys = {EVERY_ROW, *(one.key for one in reading.parts)}
    keys |= {one.key for one in (*reading.questions, *reading.settled)}
    keys |= {key.replace("turn:", "tab:", 1) for key in keys}
    names = set(map(fold_name, reading.names))
    for written, name in _names(options).items():
        if mark_key("column", written) in keys:
            continue
        if written not in names:
            raise CommandError(f"--player: this file has no name or column “{written}”.")
        if not name:
            raise CommandError(f"--player: “{written}” has no column that could be left out.")
    if unknown := _marks(options).keys() - keys:
        part, _, target = min(unknown).replace("turn:", "tab:", 1).partition(":")
        raise CommandError(f"--{part}: this file has no {part} “{target}”.")


def _profile_called(wanted: str, league: League | None) -> str:
    names = {**profiles_of(league)[0], **dict(PLAIN_RULES.values())}
    for name in names:
        if fold_name(name) == fold_name(wanted):
            return name
    raise CommandError(f"There is no profile “{wanted}”. There are: {', '.join(names)}.")


def _names(options: dict[str, Any]) -> dict[str, str]:
    if any("=" not in pair for pair in options["player"]):
        raise CommandError("--player takes WRITTEN=NAME, such as --player Annie=Ann.")
    parts = (pair.rpartition("=") for pair in options["player"])
    return {fold_name(written): tidy_name(name) for written, _, name in parts}


def _marks(options: dict[str, Any]) -> dict[str, str]:
    marks = {}
    for part in ("tab", "column", "row"):
        for target, _, role in (pair.rpartition("=") for pair in options[part]):
            if role not in roles_of(part):
                raise CommandError(f"A {part} can be: {', '.join(roles_of(part))}.")
            marks[mark_key("turn" if role in ROLES["turn"] else part, target)] = role
    return marks
