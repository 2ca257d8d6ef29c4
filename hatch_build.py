"""Compiles the translations, so that installing needs no gettext, and puts the templates in the wheel."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "armybuilder", "locale").rglob("*.po"):
            polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))
        # An editable install reads them from the checkout.
        if version != "editable":
            build_data["force_include"]["templates"] = "armybuilder/templates"
