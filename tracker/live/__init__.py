"""Telling open pages that something changed. The pages then fetch their own fragments."""

from tracker.live.signals import moment, notify, stream_url

__all__ = ["moment", "notify", "stream_url"]
