"""The shades that terminals give to the named colours, and how well one can be read on another."""

from prompt_toolkit.styles import Attrs

NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_OTHER_NAMES = {"brown": "yellow", "gray": "white"}

# The eight plain colours, and after them the eight that bold gives, where it brightens.
PALETTES = {
    "linux": "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff",
    "linux with a large font": "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa",
    "xterm": "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff",
    "putty": "000000 bb0000 00bb00 bbbb00 0000bb bb00bb 00bbbb bbbbbb "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff",
    "old windows": "000000 800000 008000 808000 000080 800080 008080 c0c0c0",
    "windows 10": "0c0c0c c50f1f 13a10e c19c00 0037da 881798 3a96dd cccccc",
    "macos": "000000 990000 00a600 999900 0000b2 b200b2 00a6b2 bfbfbf",
    "tango": "2e3436 cc0000 4e9a06 c4a000 3465a4 75507b 06989a d3d7cf",
    "solarized": "073642 dc322f 859900 b58900 268bd2 d33682 2aa198 eee8d5",
}


def shade(colour: str, default: str, palette: str, *, bold: bool = False) -> str:
    """`colour` is as pyte or prompt_toolkit names it. A bright one is a KeyError, since some lack them."""
    name = (default if colour in ("default", "") else colour).removeprefix("ansi")
    if set(name) <= set("0123456789abcdef"):
        return f"#{name}"
    shades = PALETTES[palette].split()
    return "#" + dict(zip(NAMES, shades[-8:] if bold else shades, strict=False))[_OTHER_NAMES.get(name, name)]


def contrast(attrs: Attrs, palette: str) -> float:
    """The ratio that WCAG defines, from 1 to 21. Both colours must be set, as the default could be any."""
    ink = shade(attrs.color, "unset", palette, bold=attrs.bold)
    darker, lighter = sorted(map(_luminance, (ink, shade(attrs.bgcolor, "unset", palette))))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    parts = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
