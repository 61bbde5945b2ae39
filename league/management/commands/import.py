# ruff: noqa: N999 (Django names a command after its module)
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError

from league.access.founding import Founder
from league.grids.limits import BY_COMMAND, MEGABYTE, Unreadable
from league.hosting.memory import collect_garbage_seldom
from league.imports.actions.scores import import_new_league, import_scores
from league.imports.queries.plan import IF_CHANGED, IF_IN_PAD, IF_MISSING, Plan, plan_import
from league.imports.queries.preview import Preview
from league.imports.reading import BACKWARDS, DATE_ORDERS, KINDS
from league.imports.source import Source, open_source
from league.journal.door import Author
from league.journal.events import summary_of
from league.management.base import RackbookCommand, find_league
from league.management.commands.standings import as_text
from league.management.dry_run import standings_after
from league.management.import_dialogue import agrees, ask
from league.management.import_options import answers_in, check_targets, choices_given, roles_of
from league.management.import_report import describe, open_questions, totals, would_import
from league.models import Change, League
from league.models.names import LONGEST_NAME, tidy_name

NOTHING_NEW = "There is nothing new in this file."
SERIES_A_REPORT = 2000


class Command(RackbookCommand):
    help = "Imports a spreadsheet, BG Stats' JSON, BoardGameGeek's XML or a Rackbook export."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--league", required=True, help="An id or a name. A new name makes a league.")
        add("--as", dest="kind", choices=list(KINDS), default="", help="What the numbers are.")
        add("--dates", choices=list(DATE_ORDERS), default="", help="Day first, or month first.")
        add("--year", type=int, default=0, help="That of the first date, if the file has none.")
        add("--backwards", choices=list(BACKWARDS), default="", help="The year of an earlier date.")
        add("--encoding", default="", metavar="NAME", help="Of a text file, such as cp1250.")
        add("--profile", metavar="NAME", help="The rules that the series were played under.")
        told = "Who a name or a column in the file is. With no NAME, the column is left out."
        add("--player", action="append", default=[], metavar="WRITTEN=NAME", help=told)
        for part, target in (("tab", "NAME"), ("column", "HEADING"), ("row", "NUMBER")):
            told = f"What a {part} is: {', '.join(roles_of(part))}."
            add(f"--{part}", action="append", default=[], metavar=f"{target}=ROLE", help=told)
        add("--changed", choices=list(IF_CHANGED), default="", help="Where the league differs.")
        add("--missing", choices=list(IF_MISSING), default="", help="Rounds gone from the sheet.")
        told = "Totals from a pad that may include the file's games. remove deletes them."
        add("--pad", choices=list(IF_IN_PAD), default="", help=told)
        add("--yes", action="store_true", help="Accept the proposed reading. It never removes.")
        add("--skip-bad-rows", action="store_true", help="Leave out rows that make no sense.")
        add("--again", action="store_true", help="Also add rounds that the league seems to have.")
        add("--dry-run", action="store_true", help="Show what was understood, and save nothing.")

    def handle(self, *, file: Path, league: str, dry_run: bool, **options: Any) -> None:
        found, name = find_league(league), tidy_name(league)
        if not found and not 0 < len(name) <= LONGEST_NAME:
            raise CommandError(f"A league's name has 1 to {LONGEST_NAME} characters.")
        answers, write = answers_in(found, options), self.stdout.write
        plan = self._plan(found, Path(file), answers, options)
        may_ask = self.stdout.isatty() and sys.stdin.isatty() and not options["yes"]
        asked = False
        while may_ask and plan.questions and (key := plan.questions[0].key) != "layout":
            answers[key], asked = ask(write, plan.questions[0], Preview(plan)), True
            answers[f"seen:{key}"] = plan.doubts[key].version if key in plan.doubts else ""
            plan = self._plan(found, Path(file), answers, options)
        check_targets(plan, options)
        preview = Preview(plan)
        write("\n".join(describe(preview, in_full=dry_run or bool(plan.questions))))
        if plan.questions:
            write("\n".join(totals(preview)))
            raise CommandError(open_questions(plan))
        self._leave_out_bad_rows(preview, may_ask=may_ask, agreed=options["skip_bad_rows"])
        if not (plan.changes_scores if dry_run else plan.saves_anything):
            write(NOTHING_NEW)
        elif dry_run:
            write(f"\nThe standings would be:\n{as_text(standings_after(plan))}\n")
            write(f"{would_import(plan)} Nothing was saved.")
        elif asked and not agrees(write, totals(preview), "Are these yours?"):
            raise CommandError("Nothing was saved. --dry-run shows how each part was read.")
        else:
            change = self._save(plan, name)
            write(summary_of(change) if change.pk else NOTHING_NEW)
            if not found:
                call_command("links", change.league_id, stdout=self.stdout)

    def _plan(
        self, league: League | None, file: Path, answers: dict[str, str], options: dict[str, Any]
    ) -> Plan:
        given = choices_given(options)
        try:
            return plan_import(league, self._open(file), given, answers, BY_COMMAND)
        except Unreadable as error:
            raise CommandError(error) from None

    def _leave_out_bad_rows(self, preview: Preview, *, may_ask: bool, agreed: bool) -> None:
        """Refuses the file unless the user agrees to go without its bad rows."""
        plan, problems = preview.plan, preview.problems()
        has_good_rows = plan.saves_anything or plan.writes.known
        if problems and has_good_rows and may_ask and not agreed:
            agreed = agrees(self.stdout.write, problems, "These make no sense. Go on without them?")
        if problems and not (agreed and has_good_rows):
            advice = "Mend the file." if agreed else "Mend these, or pass --skip-bad-rows."
            raise CommandError("\n  ".join([f"Nothing was saved. {advice}", *problems]))
        for problem in problems:
            self.stdout.write(f"Left out. {problem}")

    def _open(self, file: Path) -> Source:
        try:
            size = file.stat().st_size
            BY_COMMAND.check_size(size)
            if size > MEGABYTE:
                collect_garbage_seldom()
                self._report(f"Reading {size / MEGABYTE:.0f} MB...")
            with file.open("rb") as opened:
                source = open_source(opened.read(BY_COMMAND.size + 1), BY_COMMAND)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        if size > MEGABYTE:
            self._report("Checking the rounds...")
        return source

    def _save(self, plan: Plan, name: str) -> Change:
        def progress(saved: int) -> None:
            if saved % SERIES_A_REPORT == 0:
                self._report(f"Writing: {saved:,} of {len(plan.writes.additions):,} games...")

        how: dict[str, Any] = {"leave_out": len(plan.problems), "progress": progress}
        if plan.league:
            return import_scores(Author.on_server(plan.league), plan=plan.prepare(), **how)
        return import_new_league(Founder.on_server(name), plan=plan.prepare(), **how)

    def _report(self, text: str) -> None:
        self.stderr.write(text, style_func=str)
