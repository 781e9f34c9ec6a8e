"""Where the asset scripts read and write."""

from pathlib import Path

PACKAGES = Path(__file__).parent / "node_modules"
ROOT = Path(__file__).parent.parent.parent
ASSETS = ROOT / "assets"
FONT = "/usr/share/fonts/opentype/inter/Inter-Medium.otf"
MOON = "/usr/share/stellarium/textures/moon_4k.jpg"
MARBLE = Path("/usr/share/marble/data/maps/earth")
HIPPARCOS = Path("/usr/share/kstars/stars.dat")
