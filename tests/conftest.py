import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real footage, labelled tracks and test weights."""
    folder = Path(os.environ.get("LANEWISE_TEST_DATA", Path(__file__).parents[2] / "shared"))
    if not (folder / "data").is_dir():
        if "LANEWISE_TEST_DATA" in os.environ:
            pytest.fail(f"LANEWISE_TEST_DATA names {folder}, which has no data folder")
        pytest.skip("no real data: set LANEWISE_TEST_DATA to its folder")
    return folder
