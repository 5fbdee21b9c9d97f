"""The palette and the sprite type. All art is drawn at half size and doubled when it is saved."""
from dataclasses import dataclass, field

from PIL import Image, ImageDraw

Colour = tuple[int, int, int, int]
Point = tuple[float, float]
Box = tuple[int, int, int, int]  # x, y, width, height

TILE = 16
ZOOM = 2


def ramp(text: str) -> list[Colour]:
    return [(int(c[:2], 16), int(c[2:4], 16), int(c[4:], 16), 255) for c in text.split()]


def faded(colour: Colour, alpha: int) -> Colour:
    return (colour[0], colour[1], colour[2], alpha)


def tone(colours: list[Colour], light: float) -> Colour:
    return colours[max(0, min(len(colours) - 1, int(light * len(colours))))]


# Ramps run from dark to light, and from cool to warm, so that all shade looks alike.
SEA = ramp("215c8f 24679a 2875a6 2e86b1 379bbb 47b1c2 62c6c6 8bd9cb")
SAND = ramp("c9b283 dfc892 eedba4 f7e9bb")
GRASS = ramp("3f7d4b 559650 67a653 78b358 8bc05e a9d26e")
DIRT = ramp("8a6a4a b8935f cfad74 dcbf88")
STONE = ramp("414863 636b82 858c9c a9adb2 cfcec5")
WOOD = ramp("45302f 6b4736 916340 b58552 d4a96d")
PLASTER = ramp("b3a39a d9cbb3 f3e8cf fffaea")
OAK = ramp("1f4a44 2a6347 3a7f48 569c4b 7cb953 aed56a")
LIME = ramp("2c5643 427645 619845 86b44b aecd5b d6e37f")
PINE = ramp("173a42 1e4f4b 286652 388059 559c63 82ba72")
BLOSSOM = ramp("75436a a95c85 d47f9f eda3b6 f9c7cd ffe9e4")
AMBER = ramp("6b3a38 a04f38 cc7238 e79a42 f4c05a fbe08a")
RED = ramp("61303b 933f3e bb5544 d8744f ee9a66")
BLUE = ramp("2b3558 3b5078 4e6e98 6a8fb3 93b4cc")
STRAW = ramp("70502f a67b3c cba04b e3c063 f3dc8a")
FIRE = ramp("d9482f f58a32 ffcd4d fff4b8")
WHITE: Colour = (250, 253, 245, 255)
SHADOW: Colour = (20, 40, 66, 78)


@dataclass(eq=False)
class Sprite:
    """One tile of an image collection."""

    name: str
    image: Image.Image
    solid: Box | None = None
    oval: bool = False
    high: bool = False
    frames: list["Sprite"] = field(default_factory=list)
    becomes: int | None = None


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width, height))
        self.draw = ImageDraw.Draw(self.image)

    def dot(self, x: float, y: float, colour: Colour) -> None:
        self.draw.point((round(x), round(y)), colour)

    def box(self, x: int, y: int, w: int, h: int, colour: Colour) -> None:
        self.draw.rectangle((x, y, x + w - 1, y + h - 1), colour)

    def oval(self, x: int, y: int, w: int, h: int, colour: Colour) -> None:
        self.draw.ellipse((x, y, x + w - 1, y + h - 1), colour)

    def outline(self, colour: Colour) -> None:
        """Rims the opaque pixels only, so shadows stay soft."""
        w = self.image.width
        solid = {(i % w, i // w) for i, p in enumerate(self.image.getdata()) if p[3] == 255}
        for x, y in solid:
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if near not in solid:
                    self.draw.point(near, colour)
