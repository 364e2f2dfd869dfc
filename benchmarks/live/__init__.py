"""Measurements of `lanewise watch`, and the loopback servers that they and the tests use."""
