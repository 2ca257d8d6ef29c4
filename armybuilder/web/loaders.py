"""Loads the project's templates."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class UnindentingLoader(filesystem.Loader):
    """Drops the source's indentation, which a page would repeat for every row. Line numbers and values stay."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if origin.name.endswith(".html"):
            return _INDENTATION.sub("", source)
        return source
