"""The server's time, by which every device counts a round down."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe


@require_safe
def clock(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"now": round(timezone.now().timestamp() * 1000)})
