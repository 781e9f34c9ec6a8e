"""Draws a whole film on one picture, with the time on each frame.

    /usr/bin/python3 tools/assets/contact_sheet.py sheet.png --until 31 --fps 1

Options that it does not know, such as --src and --time, go to `tellurion render`.
"""

import subprocess
from argparse import ArgumentParser
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from paths import ROOT
from PIL import Image, ImageDraw

GAP = 4


def frames(words: list[str]) -> list[Image.Image]:
    with TemporaryDirectory() as folder:
        program = ROOT / "build" / "native" / "tellurion"
        run = subprocess.run([program, "render", *words, "--out", folder], stdout=subprocess.DEVNULL)
        if run.returncode:  # The program has printed its own message.
            raise SystemExit(run.returncode)
        return [Image.open(path).convert("RGB") for path in sorted(Path(folder).glob("*.png"))]


def sheet(pictures: list[Image.Image], labels: list[str], columns: int) -> Image.Image:
    width, height = (side + GAP for side in pictures[0].size)
    whole = Image.new("RGB", (columns * width - GAP, ceil(len(pictures) / columns) * height - GAP))
    for i, (picture, label) in enumerate(zip(pictures, labels)):
        pen = ImageDraw.Draw(picture)
        pen.rectangle((0, 0, 6 * len(label) + 6, 13), "black")
        pen.text((3, 1), label)
        whole.paste(picture, (i % columns * width, i // columns * height))
    return whole


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument("out", type=Path)
    parser.add_argument("--scene", default="film")
    parser.add_argument("--time", default="0")
    parser.add_argument("--until", required=True)
    parser.add_argument("--fps", default="1")
    parser.add_argument("--size", default="384x216")
    parser.add_argument("--columns", type=int, default=4)
    options, others = parser.parse_known_args()
    passed = [f"--{name}={getattr(options, name)}" for name in ("time", "until", "fps", "size")]
    pictures = frames([options.scene, *passed, *others])
    times = (float(options.time) + i / float(options.fps) for i in range(len(pictures)))
    sheet(pictures, [f"{time:.2f} s" for time in times], options.columns).save(options.out)


if __name__ == "__main__":
    main()
