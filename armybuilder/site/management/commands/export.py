import sys
from pathlib import Path
from typing import Any, get_args

from django.core.management.base import CommandError, CommandParser
from django.utils import translation

from armybuilder.formats import pdf
from armybuilder.formats.exporting import MEDIA_TYPES, Printing, export
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.refusals import Refused
from armybuilder.site.management.army_files import UNREADABLE, add_reading_options, for_terminal, read_file
from armybuilder.site.management.base import OurCommand
from armybuilder.wording.changes import change_message
from armybuilder.wording.faults import fault_message
from armybuilder.wording.problems import report_on
from armybuilder.wording.refusals import refusal_message


class Command(OurCommand):
    help = "Converts an army file, a spreadsheet or a typed list. An illegal army exports too, marked as such."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "-o", dest="out", type=Path, required=True, help=f"ends in one of: {', '.join(MEDIA_TYPES)}"
        )
        parser.add_argument("--paper", choices=get_args(pdf.Paper), default="a4", help="for a PDF")
        parser.add_argument("--sheets", choices=get_args(pdf.Sheets), default="roster", help="for a PDF")
        add_reading_options(parser)

    def handle(self, *args: Any, file: Path, out: Path, **options: Any) -> None:
        ending = out.suffix.lower().removeprefix(".")
        if ending not in MEDIA_TYPES:
            raise CommandError(f"{out} must end in one of: {', '.join(MEDIA_TYPES)}.", returncode=UNREADABLE)
        with translation.override(options["lang"]):
            try:
                army, notes = read_file(file, options["clan"], options["rules"])
            except Unreadable as error:
                self.stderr.write(for_terminal(f"{file}: {fault_message(fault)}" for fault in error.faults))
                sys.exit(UNREADABLE)
            self.stderr.write(for_terminal(f"{file}: {change_message(note, army.rules)}" for note in notes), ending="")
            printing = Printing(paper=options["paper"], sheets=options["sheets"])
            try:
                content = export(army, report_on(army), ending, printing)
            except Refused as refused:
                raise CommandError(refusal_message(refused), returncode=UNREADABLE) from None
        try:
            out.write_bytes(content)
        except OSError as error:
            raise CommandError(f"Cannot write {out}: {error.strerror}.", returncode=UNREADABLE) from None
