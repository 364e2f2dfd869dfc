"""`lanewise` with faults of its own, which a file in the folder $FAULTS sets off once for the camera that it names.

`fail-CAMERA` makes the wrong-way rule raise. `inference-CAMERA` and `snapshot-CAMERA` block that step for as many
seconds as the file says.
"""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from detectors.wrong_way import WrongWay
from lanewise.cli import main
from lanewise.live.camera import pipeline
from vision.detection.networks import builtin


def set_off(folder: Path, fault: str, camera: str, seconds: float = 0) -> Path:
    """The file is deleted as the fault begins."""
    (folder / "next").write_text(str(seconds))
    return (folder / "next").rename(folder / f"{fault}-{camera}")


def faulty(fault: str, step: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any) -> Any:
        if (file := Path(os.environ["FAULTS"], f"{fault}-{threading.current_thread().name}")).exists():
            seconds = float(file.read_text())
            file.unlink()
            if fault == "fail":
                raise ZeroDivisionError("a planted fault")
            time.sleep(seconds)
        return step(*arguments)

    return run


if __name__ == "__main__":
    WrongWay.update = faulty("fail", WrongWay.update)
    builtin.detect = faulty("inference", builtin.detect)
    pipeline.snapshot_of = faulty("snapshot", pipeline.snapshot_of)
    main()
