"""Telling open pages that something changed. The pages then fetch their own fragments."""

from tracker.live.signals import notify, stream_url

__all__ = ["notify", "stream_url"]
