"""Listing a match on the home page of a browser that opened it."""

from django.http import HttpRequest

from tracker.services.links import bookmark
from tracker.views.access import Access
from tracker.views.responses import is_redraw


def remember_link(request: HttpRequest, access: Access) -> None:
    """People pass on the address bar's long address as often as the short one."""
    if access.link.match_id and request.method == "GET" and not is_redraw(request):
        bookmark(by=access.by, link=access.link)
