"""A large campaign's page holds several lists, each of which turns its own pages."""

from typing import Any

from django import template
from django.core.paginator import Page

register = template.Library()


@register.inclusion_tag("campaigns/page_numbers.html", takes_context=True)
def page_numbers(context: template.RequestContext, page: Page[Any], name: str, label: str) -> dict[str, Any]:
    """`name` is the list's query parameter, and the id to scroll to."""
    links = []
    if page.has_other_pages():
        query = context.request.GET.copy()
        for other in page.paginator:
            query[name] = str(other.number)
            text = f"{other.start_index()}–{other.end_index()}"
            links.append({"url": f"?{query.urlencode()}#{name}", "text": text, "current": other.number == page.number})
    return {"links": links, "label": label}
