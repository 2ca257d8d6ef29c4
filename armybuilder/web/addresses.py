"""Links that people pass on, which must open on somebody else's phone."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def _is_loopback(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.get_host())
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def full_url(request: HttpRequest, path: str) -> str:
    """By the site's public address or, for someone at the server's own keyboard, its address on the local network."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    if settings.NETWORK_URL and _is_loopback(request):
        return f"{settings.NETWORK_URL}{path}"
    return request.build_absolute_uri(path)


def site_url(request: HttpRequest) -> str:
    """With no slash at its end."""
    return full_url(request, "/").removesuffix("/")


def opens_only_here(request: HttpRequest) -> bool:
    return not (settings.SITE_URL or settings.NETWORK_URL) and _is_loopback(request)
