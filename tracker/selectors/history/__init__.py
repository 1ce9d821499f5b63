"""A club over the years. Tables come from the caches that services/recount.py keeps."""
