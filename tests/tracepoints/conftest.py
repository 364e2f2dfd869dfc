import pytest

from tracepoints.readers.track_file import TrackOptions, read_track_file


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a track file."""

    def read(text, name="tracks.csv", **options):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return read_track_file(tmp_path / name, TrackOptions(**options))

    return read
