#!/usr/bin/env python
"""The same subcommands as the installed `armybuilder` command."""

from armybuilder.site.cli import main

if __name__ == "__main__":
    main()
