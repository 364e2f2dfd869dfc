"""The JSON API, one module a subject. Docstrings of routes appear on the OpenAPI page."""
