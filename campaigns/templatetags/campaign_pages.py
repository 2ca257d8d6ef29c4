"""The parts that a campaign's pages share."""

from typing import Any
from uuid import UUID

from django import template
from django.core.paginator import Page

from armybuilder.accounts.services import user_of
from battles.schemas import BattleShape

from ..board import as_member
from ..models import Round
from ..views.tabs import heading

register = template.Library()


@register.simple_tag(takes_context=True)
def campaign_heading(context: template.RequestContext, campaign_id: UUID, tab: str) -> dict[str, Any]:
    """For a tab whose view is in an app below this one."""
    return heading(as_member(user_of(context.request), campaign_id), tab)


@register.simple_tag
def round_of(battle: BattleShape) -> Round | None:
    """For the battle's page, whose view is in an app below this one."""
    if not battle.campaign:
        return None
    return Round.objects.filter(campaign=battle.campaign, number=battle.round or 1).first()


@register.inclusion_tag("campaigns/page_numbers.html", takes_context=True)
def page_numbers(context: template.RequestContext, page: Page[Any], name: str, label: str) -> dict[str, Any]:
    """Each of a page's lists turns its own pages. `name` is its query parameter, and the id to scroll to."""
    links = []
    if page.has_other_pages():
        query = context.request.GET.copy()
        for other in page.paginator:
            query[name] = str(other.number)
            text = f"{other.start_index()}–{other.end_index()}"
            links.append({"url": f"?{query.urlencode()}#{name}", "text": text, "current": other.number == page.number})
    return {"links": links, "label": label}
