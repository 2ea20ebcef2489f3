"""A picture of an emulated terminal, as a terminal with the DejaVu Sans Mono font would draw it."""

from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont

from tests.ui.screen.palettes import shade

SIZE, CELL_WIDTH, CELL_HEIGHT = 20, 12, 23
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
BLOCKS = "▁▂▃▄▅▆▇█"


def save(screen: pyte.Screen, path: str, *, light: bool = False) -> None:
    painted(screen, light=light).quantize(128).save(path, optimize=True)


def painted(
    screen: pyte.Screen, *, light: bool = False, any_font: bool = False, palette: str = "xterm"
) -> Image.Image:
    """`light` is the terminal's own theme, which shows wherever the client gives no colour.

    `any_font` takes the one that comes with Pillow, for a picture that no person will read.
    """
    paper, pen = ("ffffff", "000000") if light else ("000000", "d0d0d0")
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    written = []
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, ground = shade(cell.fg, pen, palette, bold=cell.bold), shade(cell.bg, paper, palette)
            if cell.reverse:
                ink, ground = ground, ink
            left, top = x * CELL_WIDTH, y * CELL_HEIGHT
            right, bottom = left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1
            draw.rectangle((left, top, right, bottom), ground)
            if cell.data and cell.data in BLOCKS:
                filled = CELL_HEIGHT * (BLOCKS.index(cell.data) + 1) // len(BLOCKS)
                draw.rectangle((left, bottom + 1 - filled, right, bottom), ink)
            elif cell.data == "▀":
                draw.rectangle((left, top, right, top + CELL_HEIGHT // 2), ink)
            elif "\u2800" <= cell.data <= "\u28ff":
                # The font has no Braille, which terminals draw themselves or take from another.
                for bit, (column, row) in enumerate(BRAILLE_DOTS):
                    if ord(cell.data) >> bit & 1:
                        at_x, at_y = left + 1 + column * 6, top + 1 + row * CELL_HEIGHT // 4
                        draw.ellipse((at_x, at_y, at_x + 3, at_y + 3), ink)
            elif cell.data.strip():
                written.append(((left, top), cell.data, ink, cell.bold and not "─" <= cell.data <= "╿"))
    fallback = ImageFont.load_default(SIZE) if any_font else None
    for place, text, ink, bold in written:
        draw.text(place, text, ink, fallback or _font(bold=bold))
    return image


@cache
def _font(*, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", SIZE)
