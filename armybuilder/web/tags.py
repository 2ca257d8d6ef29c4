"""Template tags that every template has."""

import json
import secrets
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

import segno
from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from armybuilder.rules import limits
from armybuilder.rules.looks import Look
from armybuilder.rules.ruleset import standard
from armybuilder.wording import dates, terms
from armybuilder.wording.changes import sign_of

from .addresses import full_url, opens_only_here
from .markdown import markdown_html

_RELEASE = version("sengoku-army-builder")

register = template.Library()
register.filter("points", terms.points)
register.filter("sign", sign_of)
register.filter("signed", terms.signed)
register.filter(opens_only_here)
register.filter("markdown", markdown_html)
register.filter("is_past", lambda moment: moment <= timezone.now())
register.filter("label", terms.label)
for _written in (dates.day, dates.weekday, dates.moment, dates.deadline, dates.appointment):
    register.filter(_written)
register.filter("zipped", lambda one, other: zip(one, other, strict=True))


def _hidden_fields(fields: dict[str, Any]) -> SafeString:
    """A list becomes one field for each of its items, and None an empty field."""
    pairs: list[tuple[str, Any]] = []
    for name, value in fields.items():
        if isinstance(value, list | tuple):
            pairs += [(name, item) for item in value]
        else:
            pairs.append((name, "" if value is None else value))
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', pairs)


@register.simple_tag(takes_context=True)
def form_guard(context: Any) -> SafeString:
    """Against forgery, and against acting twice."""
    return _hidden_fields(
        {"csrfmiddlewaretoken": context.get("csrf_token", ""), "idempotency_key": secrets.token_hex(12)}
    )


@register.simple_tag
def crest(look: Look, size: str = "") -> SafeString:
    """`{% crest army_state.look %}` heads a page; `{% crest army_state.look "small" %}` stands before a name.

    A `Look` is just a colour and a crest. A stored army's is `ArmyState.look`, a file's `Army.look` and a clan's
    `Clan.look`; none of them prices anything. For the colour alone, give an element the class
    `tint-{{ look.colour }}`, which `looks.css` explains.
    """
    classes = f"crest tint-{look.colour} {size}".rstrip()
    return format_html('<img class="{}" src="{}" alt="">', classes, static(f"crests/{look.crest}.svg"))


@register.simple_tag
def troop_icon(troop: str) -> SafeString:
    """`{% troop_icon unit.troop %}`, by the troop's key, in the colour of the nearest `tint-` around it.

    An organiser's own troop gets a banner. The icon is silent, so the troop's name should stand near it.
    """
    return format_html('<i class="troop-icon {}"></i>', troop if troop in standard().troop else "other")


@register.simple_tag(name="json")
def as_json(**fields: object) -> str:
    """The keywords as a JSON object, for an attribute that a script reads."""
    return json.dumps(fields, separators=(",", ":"))


@register.simple_tag
def htmx_config() -> str:
    """The content security policy allows htmx no styles or scripts of its own."""
    return as_json(
        includeIndicatorStyles=False,
        allowEval=False,
        allowScriptTags=False,
        historyEnabled=False,
        attributesToSettle=[],
        defaultSettleDelay=0,
        timeout=15000,
    )


@register.simple_tag
def release() -> str:
    return _RELEASE


@register.simple_tag
def limit(name: str) -> int:
    return int(getattr(limits, name))


@register.filter
def options(choices: Iterable[tuple[object, str, bool, bool]]) -> SafeString:
    """A select's options, from (value, text, selected, disabled). A template loop is several times slower."""
    rows = []
    for value, text, selected, disabled in choices:
        rows.append((value, " selected" if selected else "", " disabled" if disabled else "", text))
    return format_html_join("", '<option value="{}"{}{}>{}</option>', rows)


@register.simple_tag(takes_context=True)
def tap(
    context: Any,
    view: str,
    target: object,
    text: str,
    style: str = "",
    confirm: str = "",
    onward: str = "",
    **fields: Any,
) -> SafeString:
    """A button that posts to a `ButtonView`. The other keywords are its form's fields.

    `target` is the address's parameter, a tuple of them, or None if it has none.
    """
    parameters = target if isinstance(target, tuple | None) else (target,)
    fields["next"] = onward or context["request"].get_full_path()
    return format_html(
        '<form class="tap" method="post" action="{}"{}>{}{}<button class="button {}">{}</button></form>',
        reverse(view, args=parameters),
        format_html(' data-confirm="{}"', confirm) if confirm else "",
        form_guard(context),
        _hidden_fields(fields),
        style,
        text,
    )


@register.simple_tag(takes_context=True)
def address(context: Any, view: str, token: object) -> str:
    """A link to pass on."""
    return full_url(context["request"], reverse(view, args=[token]))


@register.filter
def qr_code(url: str) -> str:
    return str(segno.make(url, error="m").svg_data_uri(scale=6, border=3, light="#fff"))
