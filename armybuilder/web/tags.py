"""Template tags that every template has."""

import secrets
from collections.abc import Iterable
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from armybuilder.rules import limits
from armybuilder.rules.ruleset import standard
from armybuilder.wording import terms

register = template.Library()
register.filter("points", terms.points)
register.filter("label", terms.label)
register.filter("zipped", lambda one, other: zip(one, other, strict=True))


@register.simple_tag(takes_context=True)
def form_guard(context: Any) -> SafeString:
    """Against forgery, and against acting twice."""
    fields = '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="once" value="{}">'
    return format_html(fields, context.get("csrf_token", ""), secrets.token_hex(12))


@register.simple_tag
def crest(clan: str) -> SafeString:
    name = clan if clan in standard().clan else "other"
    return format_html('<img class="crest" src="{}" alt="" width="48" height="48">', static(f"crests/{name}.svg"))


@register.simple_tag
def limit(name: str) -> int:
    return int(getattr(limits, name))


@register.filter
def options(choices: Iterable[tuple[object, str, bool, bool]]) -> SafeString:
    """A select's options, from (value, text, selected, disabled). A template loop is several times slower."""
    rows = ((value, " selected" * on + " disabled" * off, text) for value, text, on, off in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)
