"""Splits NASA's maps of May, July and October into a summer map and what the seasons do to it.

shaders_es/globe/seasons.glsl puts the parts together again. Colours are sRGB from 0 to 255, and
all maps have the same size.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt, gaussian_filter, zoom

Array = NDArray[np.float32]

# This must equal the constant of the same name in seasons.glsl.
LARGEST_TINT = 4

# Mid-May and mid-October are about equally far from the northern midwinter. Ground that is white in
# both months therefore has snow for at least this fraction of the year.
OCTOBER_TO_MAY = 0.6

# No package has a map of midwinter. This is the rough latitude that lasting snow then reaches at
# sea level, by longitude. Mild oceans push the line north along the western coasts.
WINTER_SNOW_LINE = {
    -180: 54,
    -130: 53,
    -122: 50,
    -112: 46,
    -100: 43,
    -90: 40.5,
    -75: 40.5,
    -60: 44,
    -25: 62,
    0: 62,
    8: 57,
    15: 52,
    25: 47,
    45: 46,
    60: 44,
    80: 45,
    105: 48,
    120: 44,
    130: 39,
    140: 38,
    160: 47,
    180: 54,
}
SOUTHERN_SNOW_LINE = 46
SOUTHERN_ICE_FIELDS = -46.5
# High ground is as cold as low ground that is this many degrees nearer the pole. The limit keeps
# snow off the high plateaus, which are too dry for it.
DEGREES_PER_KM = 4.5
HIGHEST_KM = 1.7


class Months(NamedTuple):
    may: Array
    july: Array
    october: Array


def ramp(values: Array, start: float, end: float) -> Array:
    return np.clip((values - start) / (end - start), 0, 1)


def mix(a: Array, b: Array, share: Array) -> Array:
    return a + (b - a) * share[..., None]


def to_linear(shown: Array) -> Array:
    return np.where(shown < 10.3, shown / 3294.6, ((shown + 14.025) / 269.025) ** 2.4)


def to_srgb(linear: Array) -> Array:
    return np.where(linear < 0.0031308, linear * 3294.6, 269.025 * linear ** (1 / 2.4) - 14.025)


def latitudes(pixels: Array) -> Array:
    height = len(pixels)
    return (90 - (np.arange(height, dtype=np.float32) + 0.5) * 180 / height)[:, None]


def blur(pixels: Array, texels: float) -> Array:
    return gaussian_filter(pixels, texels, mode=("nearest", "wrap"), truncate=3)


def fine_detail(channel: Array) -> Array:
    """Returns how much brighter each texel is than its surroundings, as a logarithm."""
    logarithm = np.log(np.maximum(channel, 10))
    return np.clip(logarithm - blur(logarithm, 5), -0.6, 0.6)


def fill_in(values: Array, weights: Array) -> Array:
    """Keeps one channel where its weight is 1, and spreads it smoothly to where that is 0."""
    height, width = values.shape
    if height % 2:
        return np.full_like(values, np.average(values, weights=weights))

    def halve(pixels: Array) -> Array:
        return pixels.reshape(height // 2, 2, width // 2, 2).mean(axis=(1, 3))

    coarse_weights = halve(weights) + 1e-9
    coarse = fill_in(halve(values * weights) / coarse_weights, np.minimum(4 * coarse_weights, 1))
    around = zoom(coarse, 2, order=1, mode="nearest", grid_mode=True)
    return around + (values - around) * weights


def match_colours(source: Array, model: Array, same: NDArray[np.bool_]) -> Array:
    """Undoes the contrast and saturation that a package has added to a map.

    A quadratic in red, green and blue is fitted at the texels `same`, which have no seasons.
    """

    def terms(pixels: Array) -> Array:
        red, green, blue = np.moveaxis(pixels / 255, -1, 0)
        return np.stack([red * 0 + 1, red, green, blue, red**2, green**2, blue**2], axis=-1)

    weights = np.linalg.lstsq(terms(source[same]), model[same], rcond=None)[0]
    return np.clip(terms(source) @ weights, 0, 255)


def harmonise(months: Months, land: Array) -> Months:
    """Gives July the colours of May and October, which agree with each other."""
    is_unchanged = np.abs(months.may - months.october).max(axis=2) < 4
    has_no_summer = (np.abs(latitudes(is_unchanged)) < 30) | (months.july.min(axis=2) > 220)
    same = is_unchanged & has_no_summer & (land == 1)
    return months._replace(july=match_colours(months.july, months.october, same))


def whiteness(month: Array) -> Array:
    """Returns 1 for snow and 0 for bare ground, which has far less blue than red."""
    red, blue = month[..., 0], month[..., 2]
    return ramp(blue / np.maximum(red, 1), 0.72, 0.9) * ramp(red, 35, 75)


def snow_in(months: Months, land: Array) -> Months:
    """Returns each month's snow, without the ice and the salt flats that are always white."""
    white = [whiteness(month) * land for month in months]
    # All three months are cold in the south, so snow that they share may still melt by January.
    melts = (latitudes(land) < -28) & (latitudes(land) > SOUTHERN_ICE_FIELDS)
    always = np.minimum.reduce(white) * ~melts
    return Months(*(month - always for month in white))


def summer_map(months: Months, land: Array) -> Array:
    """Returns July with the sea and the finer detail of October, and without the southern snow."""
    snow = snow_in(months, land)
    is_bare = 1 - ramp(blur(whiteness(months.october) * land, 1.5), 0, 0.2)
    smooth = np.stack([blur(months.october[..., i], 0.85) for i in range(3)], axis=-1)
    july = months.july + (months.october - smooth) * is_bare[..., None]

    in_winter = (latitudes(land) < -25) & (latitudes(land) > -58)
    southern_snow = ramp(blur(snow.july, 1), 0.02, 0.2) * in_winter
    other = np.where(months.may[..., 2:] < months.october[..., 2:], months.may, months.october)
    is_ground = (1 - ramp(blur(np.minimum(snow.may, snow.october), 1), 0.02, 0.2)) * land
    ground = np.stack([fill_in(other[..., i], is_ground) for i in range(3)], axis=-1)
    ground *= np.exp(0.5 * fine_detail(months.october[..., 0]))[..., None]
    july = mix(july, mix(ground, other, is_ground), southern_snow)
    return mix(months.october, july, ramp(blur(land, 0.7), 0, 0.4) * (latitudes(land) > -58))


def tint(month: Array, summer: Array, land: Array) -> Array:
    """Returns the factors that turn the summer's linear colours into the month's, without snow."""
    has_snow = ramp(blur(np.maximum(whiteness(month), whiteness(summer)) * land, 3), 0, 0.1)
    weights = ramp(blur(land, 1.5), 0.8, 1) * (1 - has_snow)
    month, summer = (to_linear(np.maximum(pixels, 0)) + 0.003 for pixels in (month, summer))
    logarithm = np.log(month / summer)
    # Nothing grows on the ice caps.
    is_polar = np.abs(latitudes(land) - 7) > 67
    logarithm, weights = logarithm * ~is_polar[..., None], np.maximum(weights, is_polar)
    filled = [blur(fill_in(logarithm[..., i], weights), 3) for i in range(3)]
    return np.exp(np.stack(filled, axis=-1))


def tint_maps(months: Months, summer: Array, land: Array) -> list[Array]:
    """Returns the tints of January, May, July and October, as pictures."""
    may, october = tint(months.may, summer, land), tint(months.october, summer, land)
    # In January the north is dormant, as in October. The northern tropics are dry and the southern
    # tropics are green, as in May.
    january = mix(may, october, ramp(latitudes(land), 25, 40))
    tints = (january, may, np.ones_like(may), october)
    return [to_srgb(np.minimum(factors / LARGEST_TINT, 1)) for factors in tints]


def degrees_from(region: NDArray[np.bool_]) -> Array:
    """Returns the distance from a region, with the east-west scale of latitude 55°."""
    margin = len(region) // 2
    wrapped = np.pad(~region, ((0, 0), (margin, margin)), mode="wrap")
    return distance_transform_edt(wrapped, (1, 0.57))[:, margin:-margin] * 180 / len(region)


def degrees_past_snow_line(height_km: Array) -> Array:
    """Returns how far on the cold side of the winter snow line each texel is."""
    longitudes = np.linspace(-180, 180, height_km.shape[1])
    northern = np.interp(longitudes, list(WINTER_SNOW_LINE), list(WINTER_SNOW_LINE.values()))
    lat = latitudes(height_km)
    line = np.where(lat > 0, northern, SOUTHERN_SNOW_LINE)
    return np.abs(lat) + DEGREES_PER_KM * height_km - line


def northern_snow(snow: Months, summer: Array, land: Array, height_km: Array) -> Array:
    """The season grows from nothing at the winter snow line to its longest far inside the snow of
    May and October.
    """
    lasting = (snow.may + snow.october) / 2
    to_lasting = degrees_from(blur(lasting, 1.5) > 0.3)
    to_bare = degrees_from((blur(lasting, 4) < 0.3) & (land > 0.9))
    # Snow shows first on open ground, which is brighter than forest, so its edge is ragged.
    past_line = degrees_past_snow_line(np.minimum(height_km, HIGHEST_KM))
    lowland = ramp(past_line + 5 * fine_detail(summer[..., 0]), 0, 22) ** 0.5
    winter = np.maximum(lowland * (0.8 + 0.2 / (1 + to_lasting / 3)), 0.6 * blur(lasting, 2))
    winter = OCTOBER_TO_MAY * winter
    longest = OCTOBER_TO_MAY + 0.14 + 0.1 * ramp(to_bare, 0, 12)
    return winter + (longest - winter) * lasting


def snow_season(months: Months, summer: Array, land: Array, height_km: Array) -> Array:
    """Returns the fraction of the year for which each texel has snow."""
    # Warm places can look white too, on salt flats and where a beach meets the blue sea.
    is_alpine = ramp(height_km, 1.1, 1.6) * (np.abs(latitudes(land)) > 36)
    is_cold = np.maximum(ramp(degrees_past_snow_line(height_km), -5, 0), is_alpine)
    snow = snow_in(months, land * is_cold)
    north = northern_snow(snow, summer, land, height_km)
    south = 0.5 * snow.july + 0.15 * (snow.may + snow.october)
    lat = latitudes(land)
    return np.where(lat > 0, north, south * (lat > -58)).astype(np.float32)


def snow_brightness(months: Months, summer: Array, land: Array) -> Array:
    """Returns the grey level of the ground under snow. It is low where a forest hides the snow."""
    seen = np.maximum(months.may[..., 1], months.october[..., 1])
    snow = snow_in(months, land)
    is_deep = ramp(blur(np.maximum(snow.may, snow.october), 3), 0.5, 0.9)
    # Where no map shows deep snow, ground that is dark in summer is taken to be forest.
    guessed = np.interp(blur(summer[..., 0], 0.7), [15, 35, 70], [150, 200, 245])
    # On mountains that no map shows deep in snow, the valleys are darker than the ridges.
    guessed *= np.exp(0.5 * fine_detail(seen) - 0.1)
    brightness = guessed + (np.maximum(seen, 0.8 * guessed) - guessed) * is_deep
    return brightness.astype(np.float32)


def snow_maps(months: Months, summer: Array, land: Array, height_km: Array) -> list[Array]:
    """Returns the length of the snow season and the snow's brightness, as pictures.

    The shader finds the coast in the summer map. The sea and the land without snow can therefore
    hold whatever compresses best.
    """
    season = snow_season(months, summer, land, height_km)
    is_land = ramp(land, 0.5, 1)
    brightness = snow_brightness(months, summer, land)
    return [255 * fill_in(season, is_land), fill_in(brightness, is_land * ramp(season, 0, 0.03))]
