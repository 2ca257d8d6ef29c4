"""The `armybuilder` command: our subcommands, and Django's own behind them."""

import os
import sys
from importlib import import_module
from importlib.metadata import version
from io import TextIOWrapper

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from .data_folder import data_folder, prepare_data_folder
from .environment import WrongSetting

_USAGE = """\
Usage: armybuilder COMMAND [OPTIONS]

  serve      Run the site
  validate   Price and check army files
  export     Convert an army file to PDF, a spreadsheet or text
  backup     Save the whole site in one file
  restore    Put a backup in place
  owner      Give an account the admin pages
  reset      Print a one-time link that sets an account's password

`armybuilder COMMAND --help` explains one; `armybuilder help` also lists Django's own."""

_STORE_NOTHING = {"validate", "export", "help", "check", "makemessages"}


def main() -> None:
    arguments = sys.argv[1:]
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a pipe in its local code page, which lacks most names.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not arguments or arguments[0] in ("-h", "--help"):
        return print(_USAGE)
    if arguments[0] in ("version", "--version"):
        return print(version("sengoku-army-builder"))
    if (arguments[0] in _STORE_NOTHING and "--deploy" not in arguments) or {"-h", "--help"} & set(arguments):
        # They need no database, so a setting for one must not stop them.
        os.environ.pop("DATABASE_URL", None)
    else:
        try:
            prepare_data_folder()
        except OSError as error:
            sys.exit(f"Cannot use {data_folder()}: {error.strerror}. Set ARMYBUILDER_DATA to a folder you can write.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.site.settings")
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(["armybuilder", *arguments])
    except WrongSetting as error:
        sys.exit(str(error))
    except DatabaseError as error:
        remedy = (
            "that PostgreSQL runs, and DATABASE_URL"
            if "DATABASE_URL" in os.environ
            else f"{data_folder()} and its disk"
        )
        sys.exit(f"The database cannot be used: {error}\nCheck {remedy}.")
