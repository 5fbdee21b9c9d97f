"""Smooth random fields."""

import numpy as np
from PIL import Image

from .model import Field, Random


def noise(random: Random, height: int, width: int, wavelength: float, octaves: int = 1) -> Field:
    """Values round 0 with a standard deviation near 1."""
    total = np.zeros((height, width), np.float32)
    weights = 0.5 ** np.arange(octaves)
    for weight in weights:
        step = max(1.0, wavelength * weight)
        knots = random.standard_normal((int(height / step) + 2, int(width / step) + 2), dtype=np.float32)
        knots *= weight / np.linalg.norm(weights) / 0.85  # Interpolation loses about this much.
        box = (0, 0, width / step, height / step)
        total += np.asarray(Image.fromarray(knots).resize((width, height), Image.Resampling.BICUBIC, box))
    return total


def noise_stack(random: Random, shape: tuple[int, ...], wavelength: float, octaves: int = 1) -> Field:
    """A different field for each of `shape`'s (count, height, width) tiles."""
    count, height, width = shape
    return noise(random, count * height, width, wavelength, octaves).reshape(shape)
