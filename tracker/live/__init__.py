"""Telling open pages what changed: a few public facts, or else to fetch their own fragments."""

from tracker.live.facts import Facts, Feed
from tracker.live.signals import and_one_change, moment, notify, stream_url

__all__ = ["Facts", "Feed", "and_one_change", "moment", "notify", "stream_url"]
