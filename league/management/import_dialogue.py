"""Asking an import's open questions on a terminal."""

from collections.abc import Callable, Iterable

from django.core.management.base import CommandError

from league.grids.dates import YEARS
from league.imports.queries.preview import Preview
from league.imports.reading import Question
from league.management.import_report import differences, option_for, quote
from league.models.names import LONGEST_NAME, tidy_name

Write = Callable[[str], None]


def ask(write: Write, question: Question, preview: Preview) -> str:
    """Asks until the reply is an answer, and returns its value. Enter takes the proposed one."""
    quoted = {"missing": preview.missing, "pad": preview.pads}.get(question.key, question.quoted)
    lines = ["", question.text, *(f"  {quote(row)}" for row in quoted)]
    lines += differences(preview) if question.key == "changed" else ()
    # The value that each allowed reply stands for.
    replies = {str(year): str(year) for year in YEARS} if question.key == "year" else {}
    for number, answer in enumerate(question.answers, 1):
        gives = f" ({answer.gives})" if answer.gives else ""
        lines.append(f"  {number}. {answer.label}{gives}")
        replies[str(number)] = answer.value
    usual = next((reply for reply, value in replies.items() if value == question.proposed), "")
    write("\n".join(lines))
    while True:
        reply = _input(f"Your answer [{usual}]: " if usual else "Your answer: ") or usual
        if reply in replies or (not replies and 0 < len(reply) <= LONGEST_NAME):
            write(f"That is {option_for(question.key, replies.get(reply, reply))}.")
            return replies.get(reply, reply)
        if question.answers:
            write(f"Type a number from 1 to {len(question.answers)}.")
        else:
            write("Type a year, such as 2025." if replies else "Type a shorter name.")


def agrees(write: Write, lines: Iterable[str], question: str) -> bool:
    write("\n".join(lines))
    return _input(f"{question} [y/N]: ").lower() in ("y", "yes")


def _input(prompt: str) -> str:
    try:
        return tidy_name(input(prompt))
    except (EOFError, KeyboardInterrupt):
        raise CommandError("Nothing was saved.") from None
