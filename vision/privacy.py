"""Road footage is sensitive, and the model libraries report usage unless told not to.

Importing `vision` imports this first, so the switches are set before any of those libraries loads.
"""

import os

os.environ.update(
    YOLO_OFFLINE="1",
    YOLO_AUTOINSTALL="0",
    ULTRALYTICS_SAFE_LOAD="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
    NNCF_CI="1",
    HF_HUB_DISABLE_TELEMETRY="1",
)
