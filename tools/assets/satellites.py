"""Makes the sample catalogue from three-globe's element sets, without the last, which is cut off.
"""

from paths import ASSETS, PACKAGES


def main() -> None:
    source = PACKAGES / "three-globe/example/satellites/space-track-leo.txt"
    whole = source.read_text().splitlines()[:-3]
    heading = "# Low orbits on 22 February 2022. Credit: US Space Force."
    (ASSETS / "satellites-sample.txt").write_text("\n".join([heading, *whole, ""]))


if __name__ == "__main__":
    main()
