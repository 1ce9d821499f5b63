#!/usr/bin/env python
"""The command line, in a checkout. Once installed it is ``chinese-ten``."""

from tracker.cli import main

if __name__ == "__main__":
    main()
