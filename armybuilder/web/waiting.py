"""A page on which someone waits for the others asks now and then whether it is out of date (`parts/follow.html`)."""

from django.http import HttpRequest, HttpResponse


def is_asking(request: HttpRequest) -> bool:
    return "seen" in request.GET


def reload_unless_seen(request: HttpRequest, state: str) -> HttpResponse:
    # The rest of the query is what has been chosen on the page, which a reload must not lose.
    chosen = request.GET.copy()
    moved = chosen.pop("seen") != [state]
    return HttpResponse(status=204, headers={"HX-Redirect": f"{request.path}?{chosen.urlencode()}"} if moved else None)
