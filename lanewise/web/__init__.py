"""The review page: a JSON API over one run folder, and the static files that use it."""
