"""Reading a card table's page, with no need of Django."""

import html
import json
import re


def scene_of(response):
    """The scene in a card table's page or live region."""
    return json.loads(html.unescape(re.search(r'data-scene="([^"]*)"', response.text)[1]))
