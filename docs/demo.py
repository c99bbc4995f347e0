"""Turns an asciicast into the animated GIF of the README:

    skyhop watch tests/campaign/1-2-rush-hour.replay --color truecolor --cast demo.cast
    python3 docs/demo.py demo.cast docs/demo.gif

Needs `pip install pyte pillow` and the DejaVu Sans Mono font.
"""

import json
import sys
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 9, 18  # of a character, in pixels
FRAME_MS = 60
LONGEST_MS = 6_900


@cache
def picture_of(glyph: str, ink: str, paper: str, bold: bool) -> Image.Image:
    font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 15)
    picture = Image.new("RGB", (WIDTH, HEIGHT), f"#{paper}")
    draw = ImageDraw.Draw(picture)
    draw.fontmode = "1"  # Smoothed glyphs would triple the size.
    draw.text((0, 0), glyph, font=font, fill=f"#{ink}")
    return picture


def photograph(screen: pyte.Screen) -> Image.Image:
    frame = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = (colour.replace("default", "000000") for colour in (cell.fg, cell.bg))
            frame.paste(picture_of(cell.data, ink, paper, cell.bold), (x * WIDTH, y * HEIGHT))
    return frame


def main(cast: Path, gif: Path) -> None:
    header, *events = map(json.loads, cast.read_text().splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    frames: list[Image.Image] = []
    for seconds, _, text in events:
        while (len(frames) + 1) * FRAME_MS < min(seconds * 1000, LONGEST_MS):
            frames.append(photograph(screen))
        stream.feed(text)
    frames[0].save(gif, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
