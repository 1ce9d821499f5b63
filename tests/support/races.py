"""Doing several things at the same instant."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def together(*actions):
    """Each in a thread with its own connection. Whatever one raises, a deadlock too, is raised."""
    start = threading.Barrier(len(actions))

    def act(action):
        try:
            connection.ensure_connection()
            start.wait()
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))
