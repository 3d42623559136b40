"""Which GPU a worker process uses, if any."""

import logging
import os
import shutil
from importlib.util import find_spec

log = logging.getLogger(__name__)


def has_driver() -> bool:
    """Costs nothing, and is safe before a fork, which CUDA does not survive."""
    return bool(shutil.which("nvidia-smi")) and os.environ.get("CUDA_VISIBLE_DEVICES") != ""


def device_for(process_number: int) -> str | None:
    """PyTorch's name for it. A machine's processes take its GPUs in turn. Call it after a fork."""
    if not has_driver():
        return None
    if not (find_spec("torch") and find_spec("onnx")):
        log.warning("To use this machine's GPU, install Dispositive with the extra `gpu`")
        return None
    import torch

    if not torch.cuda.is_available():
        log.warning("There is an NVIDIA driver, but PyTorch can use no GPU through it")
        return None
    device = f"cuda:{process_number % torch.cuda.device_count()}"
    log.warning("Sentences are encoded on %s", device)
    return device
