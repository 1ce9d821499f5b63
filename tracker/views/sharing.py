"""Addresses that other people's phones can reach."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tracker.addresses import is_local_only, lan_addresses


def shared_origin(request: HttpRequest) -> str | None:
    """What to put before a path in a shared link or QR code. None if only this machine can."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host, port = split_domain_port(request.get_host())
    if not is_local_only(host):
        return f"{request.scheme}://{request.get_host()}"
    if settings.LAN and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{port or 80}"
    return None
