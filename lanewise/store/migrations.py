"""Bringing a store to the present version. A new store goes the same way, from nothing.

schema/N/ holds what version N added: one SQL file for each change, run in the order of their names. The files of
a version that was released never change.
"""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

FORMAT_VERSION = 2
#: Marks the file as ours: "Lane".
APPLICATION_ID = 0x4C616E65
SCHEMA = Path(__file__).with_name("schema")


def version_of(store: sqlite3.Connection) -> int:
    return int(store.execute("PRAGMA user_version").fetchone()[0])


def upgrade(store: sqlite3.Connection) -> None:
    """In one transaction, so that a failure leaves the store as it was."""
    with store:
        store.execute("BEGIN IMMEDIATE")
        # The version is read under the lock, since another process may have just upgraded the store.
        for version in range(version_of(store) + 1, FORMAT_VERSION + 1):
            for script in sorted((SCHEMA / str(version)).glob("*.sql")):
                for statement in _statements(script.read_text("utf-8")):
                    store.execute(statement)
            store.execute(f"PRAGMA user_version = {version}")
        store.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the transaction."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
