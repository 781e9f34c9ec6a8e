"""Renders the pictures that stand in where a browser cannot draw, and the one in the README."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from paths import ASSETS, ROOT
from PIL import Image

EARTH = ["earth", "--time", "2026-06-21T17:00Z", "--camera", "62,14,3.9"]
OTHERS = [
    ["orrery", "--time", "2026-07-24"],
    ["pivot", "--time", "1", "--axis", "0.3,1,0", "--pivot", "2,0,0"],
    ["bounce", "--time", "0.3"],
    ["mars", "--show", "shadows,detail"],
    ["model", "--clip", "wave", "--time", "1"],
    ["film", "--time", "14"],
]


def render(words: list[str], target: Path, quality: int) -> None:
    with TemporaryDirectory() as folder:
        png = Path(folder) / "picture.png"
        subprocess.run([ROOT / "build/native/tellurion", "render", *words, "--out", png], check=True)
        Image.open(png).convert("RGB").save(target, quality=quality, optimize=True)


if __name__ == "__main__":
    render([*EARTH, "--size", "640x480", "--cube-guide", "off"], ASSETS / "earth-poster.jpg", 78)
    for scene, *words in OTHERS:
        render([scene, *words, "--size", "640x480"], ASSETS / f"{scene}-poster.jpg", 78)
    render([*EARTH, "--size", "1100x560"], ROOT / "docs/earth.jpg", 86)
