"""`python -m training`: label, render, train and export. Finished work is kept, so a stopped run goes on."""

import argparse
from pathlib import Path

import cv2
import torch

import vision  # noqa: F401  (switches off the model libraries' usage reports)
from training.export import export
from training.label import cut, label
from training.render.film import render
from training.train import train
from vision.detection.networks.builtin import WEIGHTS

REELS, STEPS = 29, 18_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("videos", type=Path, help="the folder of real clips that label.py names")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="it needs about 5 GB")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--reels", type=int, default=REELS)
    parser.add_argument("--steps", type=int, default=STEPS)
    given = parser.parse_args()
    labels, footage, renders = (given.work / name for name in ("labels", "footage", "renders"))
    checkpoint = given.work / "checkpoint.safetensors"
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)  # or tiny gradients slow a CPU down
    label(given.videos, labels)
    cut(given.videos, labels, footage)
    render(renders, given.reels)
    train(renders, footage, checkpoint, given.steps)
    export(checkpoint, renders, given.output)


if __name__ == "__main__":
    main()
