"""An import's reading and its questions, as the command prints them."""

import shlex
from collections.abc import Iterator

from django.template.defaultfilters import pluralize

from league.imports.queries.plan import Plan
from league.imports.queries.preview import Preview
from league.imports.reading import DATE_ORDERS, KINDS, ROLES, Question, QuotedRow

# The option that answers a question, by the start of the question's key, where the two differ.
OPTIONS = {"kind": "as", "turn": "tab"}
MOST_PARTS_SHOWN = 200
MOST_QUESTIONS_SHOWN = 8


def describe(preview: Preview, *, in_full: bool) -> Iterator[str]:
    plan, reading = preview.plan, preview.plan.reading
    yield f"Read as: {reading.layout}"
    for written in reading.names:
        meant = preview.meant(written)
        name = written if meant == written else f"{written} is {meant}"
        yield f"  {name}: {preview.status(written).lower()}"
    left_out = [part.title or "the sheet" for part in reading.parts if part.role == "out"]
    facts = {
        "Encoding": reading.encoding and f"{reading.encoding} (--encoding mends wrong letters)",
        "Numbers": KINDS.get(reading.kind or ""),
        "Dates": DATE_ORDERS.get(reading.dates or ""),
        "Rules": reading.rules_names,
        "Left out": "; ".join(left_out[:MOST_PARTS_SHOWN]),
        "Already in the league": plan.writes.known and f"{plan.writes.known:,}",
    }
    yield from (f"{label}: {fact}" for label, fact in facts.items() if fact)
    yield from (*reading.agreements, *preview.notes)
    yield from differences(preview)
    yield from (f"No longer in the file: {quote(row)}" for row in preview.missing)
    yield from (f"From a pad: {quote(row)}" for row in preview.pads)
    if in_full:
        yield from _parts(plan)
        if first_rounds := preview.first_rounds():
            yield "\nThe first rounds to import:"
        yield from (f"  {day}, {quote(row)}" for day, row in first_rounds)


def differences(preview: Preview) -> Iterator[str]:
    for in_league, in_file, _differing in preview.changed:
        yield f"The league has {quote(in_league)}"
        yield f"  The file has {quote(in_file)}"


def quote(row: QuotedRow) -> str:
    return f"{row.where}: {', '.join(f'{name} {cell}'.strip() for name, cell in row.cells)}"


def would_import(plan: Plan) -> str:
    rounds, series = plan.counts["rounds"], plan.counts["series"]
    within = f"{rounds:,} round{pluralize(rounds)} in " if rounds else ""
    labels = {"adjustments": "Adjustments", "corrected": "Corrections", "removed": "Removed"}
    counts = {label: plan.counts[key] for key, label in labels.items()}
    more = "".join(f" {label}: {count:,}." for label, count in counts.items() if count)
    more += " The pad's totals would be deleted." if plan.counts["pads_deleted"] else ""
    return f"This would import {within}{series:,} game{pluralize(series)}.{more}"


def option_for(key: str, value: str) -> str:
    """The option that gives this answer to the question with this key."""
    name, _colon, target = key.partition(":")
    argument = f"{target}={value}" if target else value
    return f"--{OPTIONS.get(name, name)} {shlex.quote(argument)}"


def open_questions(plan: Plan) -> str:
    questions = plan.questions
    lines = [line for one in questions[:MOST_QUESTIONS_SHOWN] for line in _with_options(one)]
    if (more := len(questions) - MOST_QUESTIONS_SHOWN) > 0:
        lines.append(f"Further questions: {more:,}. --row all=ROLE answers for every row in doubt.")
    advice = "Pass the option that is right"
    if all(one.proposed for one in questions):
        advice += ", or --yes to accept what is proposed"
    else:
        advice += ". --yes settles only what has a proposed answer"
    return "\n".join([*lines, f"Nothing was saved. {advice}."])


def _with_options(question: Question) -> Iterator[str]:
    """A question, and the option for each of its answers."""
    yield question.text
    yield from (f"  {quote(row)}" for row in question.quoted)
    for answer in question.answers:
        gives = f" ({answer.gives})" if answer.gives else ""
        proposed = " [proposed]" if answer.value == question.proposed else ""
        yield f"  {option_for(question.key, answer.value)}: {answer.label}{gives}{proposed}"
    if question.key == "layout":
        yield "  --tab, --column and --row change how it is read."
    elif not question.answers:
        example = "2025" if question.key == "year" else "NAME"
        proposed = " [proposed]" if question.proposed else ""
        yield f"  {option_for(question.key, question.proposed or example)}{proposed}"


def totals(preview: Preview) -> Iterator[str]:
    yield "\nThe file's totals:"
    for player, tally, as_written in preview.totals():
        facts = [
            f"{tally.points} points" if tally.counted or tally.totals else "",
            f"won {tally.wins} of {tally.rounds} rounds" if tally.rounds else "",
            f"won {tally.series_wins} of {tally.series} games" if tally.series else "",
            as_written.lower(),
        ]
        yield f"  {player.name}: {', '.join(filter(None, facts))}"
    yield would_import(preview.plan)


def _parts(plan: Plan) -> Iterator[str]:
    if parts := plan.reading.parts[:MOST_PARTS_SHOWN]:
        yield "\nThe sheet:"
    for part in parts:
        kind = part.key.partition(":")[0]
        samples = f" ({', '.join(part.samples)})" if part.samples else ""
        title = part.title if kind == "row" else f"{kind.title()} “{part.title}”".replace(" “”", "")
        role = ROLES[kind][part.role].lower()
        yield f"  {title}: {role}{samples}"
