"""Changes a cut from a scene, as another camera, lamp or rack might have."""

import math
from random import Random

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter

from league.photos.networks import TILE_WIDTH, Floats
from training.colours import any_colour, noise, shaded


def hide_foot(picture: Image.Image, random: Random) -> None:
    """Cover the numeral's lowest part, as the row in front does on a rack that is seen from low."""
    top = round(picture.height / 2 + TILE_WIDTH * random.uniform(0.17, 0.4))
    cover = random.choice([any_colour(random), shaded((238, 230, 208), random.uniform(0.6, 1.05))])
    picture.paste(cover, (0, top, *picture.size))


def repainted(picture: Image.Image, random: Random) -> Image.Image:
    """With the hues turned a little, and half the time under a lamp or a blue sky."""
    turn = random.gauss(0, 0.055) * np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    warmth = random.choice([0, random.uniform(-0.15, 0.5)])
    light = np.array([1, 1 - warmth * 0.45, 1 - warmth]) / max(1 - warmth, 1)
    mix = light[:, None] * (np.eye(3) + turn)
    return picture.convert("RGB", tuple(np.column_stack([mix, np.zeros(3)]).ravel()))


def retaken(picture: Image.Image, random: Random) -> Floats:
    """Blur or sharpen the picture, and expose it anew. The channels come first, from 0 to 1."""
    if random.random() < 0.25:
        fewer = [round(side * random.uniform(0.45, 0.9)) for side in picture.size]
        small = picture.resize((fewer[0], fewer[1]), Image.Resampling.BILINEAR)
        picture = small.resize(picture.size, Image.Resampling.BICUBIC)
    elif random.random() < 0.12:
        picture = picture.filter(
            ImageFilter.GaussianBlur((random.uniform(0, 1.6), random.uniform(0, 1.6)))
        )
    elif random.random() < 0.3:
        picture = ImageEnhance.Sharpness(picture).enhance(random.uniform(1, 3.5))
    picture = ImageEnhance.Color(picture).enhance(random.uniform(0.65, 1.35))
    pixels = np.asarray(picture, np.float32).transpose(2, 0, 1) / 255
    warmth = random.gauss(0, 0.1)
    cast = np.array([1 + warmth, random.gauss(1, 0.04), 1 - warmth * 1.4], np.float32)
    light = random.choice([random.uniform(0.3, 1), random.uniform(0.75, 1.12), 0.9])
    pixels = pixels ** math.exp(random.gauss(0, 0.22)) * cast[:, None, None] * light
    if random.random() < 0.4:
        pixels += noise(random).standard_normal(pixels.shape, np.float32) * random.uniform(0, 0.025)
    return np.asarray(pixels.clip(0, 1), np.float32)
