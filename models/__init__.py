"""Text in, analysed case out, with no server."""

import os

# ONNX Runtime otherwise reports its use to Microsoft. It reads this once, when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
