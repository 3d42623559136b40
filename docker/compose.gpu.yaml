# Gives the workers PyTorch and the host's NVIDIA GPUs. See docs/docker.md.
services:
  worker:
    build:
      args: {EXTRAS: "[gpu]"}
    gpus: all
