import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import translation

from armybuilder.rules.reading import Unreadable
from armybuilder.site.management.army_files import (
    ILLEGAL,
    LEGAL,
    UNREADABLE,
    add_reading_options,
    for_terminal,
    read_file,
)
from armybuilder.site.management.base import OurCommand
from armybuilder.web.errors import unreadable
from armybuilder.wording.changes import worded_changes
from armybuilder.wording.faults import fault_message
from armybuilder.wording.listing import report_lines
from armybuilder.wording.problems import report_on


class Command(OurCommand):
    help = "Prices and checks army files and lists. Exits 2 if any is unreadable, else 1 if any is illegal, else 0."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
        parser.add_argument("--json", action="store_true", help="one line for each file: its report, or an error")
        add_reading_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(options["lang"]):
            outcomes = [
                self._validate(file, options["clan"], options["rules"], options["json"]) for file in options["files"]
            ]
        if worst := max(outcomes):
            sys.exit(worst)

    def _validate(self, file: Path, clan: str | None, rules: Path | None, as_json: bool) -> int:
        try:
            army, notes = read_file(file, clan, rules)
        except Unreadable as error:
            if as_json:
                self._write_json(unreadable(error).body.model_dump(mode="json"))
            else:
                self.stderr.write(for_terminal(f"{file}: {fault_message(fault)}" for fault in error.faults))
            return UNREADABLE
        report, notes = report_on(army), worded_changes(notes, army.rules)
        if as_json:
            said = {"notes": [note.model_dump(mode="json") for note in notes]} if notes else {}
            self._write_json(report.model_dump(mode="json") | said)
        else:
            lines = [f"{file}:", *report_lines(army, report), *(f"! {note.message}" for note in notes), ""]
            self.stdout.write(for_terminal(lines))
        return LEGAL if report.legal else ILLEGAL

    def _write_json(self, data: dict[str, Any]) -> None:
        line = json.dumps(data, ensure_ascii=False)
        # Some readers take these for line ends, and JSON does not escape them by itself.
        self.stdout.write(line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}))
