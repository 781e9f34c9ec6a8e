"""Makes the labels' font: a signed-distance atlas, and its metrics as a C header."""

import numpy as np
from paths import ASSETS, FONT, ROOT
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import distance_transform_edt

CHARACTERS = [*range(0x20, 0x7F), *range(0xA1, 0x100), *map(ord, "–−′″Ωωνθ")]
COLUMNS = 16
CELL, EM, LEFT, BASELINE, SPREAD = 40, 28, 5, 29, 4  # in texels
FINE = 8  # glyphs are drawn this much larger, to measure distances finer than a texel


def glyph(font: ImageFont.FreeTypeFont, character: str) -> Image.Image:
    picture = Image.new("L", (CELL * FINE, CELL * FINE))
    ImageDraw.Draw(picture).text((LEFT * FINE, BASELINE * FINE), character, 255, font, "ls")
    inside = np.asarray(picture) > 127
    if not inside.any():
        return Image.new("L", (CELL, CELL))
    distance = (distance_transform_edt(inside) - distance_transform_edt(~inside)) / FINE
    coarse = distance.reshape(CELL, FINE, CELL, FINE).mean(axis=(1, 3))
    levels = np.rint(np.clip(0.5 + coarse / (2 * SPREAD), 0, 1) * 51) * 5  # few levels pack well
    return Image.fromarray(levels.astype(np.uint8))


def main() -> None:
    font = ImageFont.truetype(FONT, EM * FINE)
    rows = -(-len(CHARACTERS) // COLUMNS)
    atlas = Image.new("L", (COLUMNS * CELL, rows * CELL))
    for index, code in enumerate(CHARACTERS):
        atlas.paste(glyph(font, chr(code)), (index % COLUMNS * CELL, index // COLUMNS * CELL))
    atlas.save(ASSETS / "font.png", optimize=True)

    entries = [f"{{{c}, {round(font.getlength(chr(c)))}}}," for c in CHARACTERS]
    table = "\n".join("    " + " ".join(entries[i : i + 8]) for i in range(0, len(entries), 8))
    (ROOT / "src/render/overlay/font_metrics.h").write_text(
        f"""/* Written by tools/assets/font.py, with assets/font.png. Do not edit. */
#pragma once

#include <stdint.h>

/* Lengths are in texels. The distance field runs from 0 to 1 over twice the spread. */
enum {{
    FONT_COLUMNS = {COLUMNS},
    FONT_ROWS = {rows},
    FONT_CELL = {CELL},
    FONT_EM = {EM},
    FONT_LEFT = {LEFT},
    FONT_BASELINE = {BASELINE},
    FONT_SPREAD = {SPREAD},
    FONT_ADVANCES_PER_TEXEL = {FINE},
}};

// clang-format off
static const struct {{ uint16_t code_point, advance; }} font_glyphs[] = {{
{table}
}};
// clang-format on
"""
    )


if __name__ == "__main__":
    main()
