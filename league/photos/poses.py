"""Where a tile lies in a picture, and the square cut around it. Training uses the same cuts.

A point is a complex number, x + yj in pixels, so that one product both turns and scales it.
"""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

# Of a usual tile, in tile widths: its height, and how far its middle is below its numeral's.
HEIGHT, DROP = 1.4, 0.22


class Pose(NamedTuple):
    centre: complex  # of the numeral
    across: complex  # from the tile's left edge to its right

    @property
    def width(self) -> float:
        return abs(self.across)

    @property
    def middle(self) -> complex:
        """The middle of the tile."""
        return self.centre + self.across * DROP * 1j

    @property
    def corners(self) -> list[complex]:
        """The tile's corners, clockwise from its top left."""
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return [self.middle + self.across * complex(x, y * HEIGHT) / 2 for x, y in signs]

    def depth_in(self, picture: Image.Image) -> float:
        """How far inside the picture the numeral is, in tile widths. Outside is negative."""
        x, y = self.centre.real, self.centre.imag
        return min(x, y, picture.width - x, picture.height - y) / self.width

    def turned(self, factor: complex) -> "Pose":
        """This pose turned by the factor's angle, and scaled by its length."""
        return Pose(self.centre, self.across * factor)

    def facing(self, other: "Pose") -> "Pose":
        """This pose or its upside-down twin, whichever lies more as the other does."""
        return self if (self.across / other.across).real >= 0 else self.turned(-1)

    def is_beside(self, point: complex) -> bool:
        """Whether a numeral at that point would be the next in this tile's row."""
        offset = (point - self.centre) / self.across
        return 0.8 < abs(offset.real) < 1.4 and abs(offset.imag) < 0.35

    def correction_to(self, truth: "Pose") -> list[float]:
        """The five numbers that a network learns to give for this guess.

        The angle is doubled, so a tile and the same tile upside down have one answer.
        """
        shift = (truth.centre - self.centre) / self.across
        scale, angle = cmath.polar(truth.across / self.across)
        return [shift.real, shift.imag, math.log(scale), math.cos(2 * angle), math.sin(2 * angle)]

    def corrected(self, correction: Sequence[float]) -> "Pose":
        right, down, log_scale, cosine, sine = map(float, correction)
        turn = cmath.rect(math.exp(max(-1, min(log_scale, 1))), math.atan2(sine, cosine) / 2)
        return Pose(self.centre + complex(right, down) * self.across, self.across * turn)


def cut_out(picture: Image.Image, pose: Pose, *, side: int, tile_width: float) -> Image.Image:
    """A square of `side` pixels, with the tile upright in its middle and `tile_width` wide."""
    margin = side // 4
    padded = side + 2 * margin
    reach = max(pose.width / tile_width * padded / 2, 1)
    x, y = pose.centre.real, pose.centre.imag
    around = picture.crop((round(x - reach), round(y - reach), round(x + reach), round(y + reach)))
    square = around.resize((padded, padded), Image.Resampling.BILINEAR, reducing_gap=2)
    upright = square.rotate(math.degrees(cmath.phase(pose.across)), Image.Resampling.BILINEAR)
    return upright.crop((margin, margin, margin + side, margin + side))
