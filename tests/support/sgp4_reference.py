"""Independent answers for the satellite tests, from python3-sgp4 and python3-skyfield, as JSON."""

import json
import sys
from pathlib import Path

import sgp4
from sgp4.api import Satrec

UNIX_EPOCH_JD = 2440587.5


def element_sets(path):
    lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    return [(a, b) for a, b in zip(lines, lines[1:]) if a[:2] == "1 " and b[:2] == "2 "]


def states(path, *times):
    """Returns each object's error code, position and velocity at each time."""
    satellites = [Satrec.twoline2rv(*lines) for lines in element_sets(path)]
    result = []
    for time in times:
        day, second = divmod(float(time), 86400)
        answers = [s.sgp4(UNIX_EPOCH_JD + day, second / 86400) for s in satellites]
        result.append([[error] if error else [0, *r, *v] for error, r, v in answers])
    return result


def sky(path, number, lat, lon, start, end):
    """Returns one object's ground point at the start, and its passes over an observer. UT1 is taken
    as UTC.
    """
    from skyfield.api import EarthSatellite, load, wgs84

    scale = load.timescale(delta_t=69.184)
    lines = next(pair for pair in element_sets(path) if int(pair[0][2:7]) == int(number))
    satellite = EarthSatellite(*lines, ts=scale)
    site = wgs84.latlon(float(lat), float(lon))
    first, last = (scale.utc(1970, 1, 1 + int(t) // 86400, 0, 0, int(t) % 86400) for t in (start, end))
    below = wgs84.geographic_position_of(satellite.at(first))
    view = satellite - site

    def event(kind, t):
        """Skyfield finds a crossing to a second or so; a step of Newton's method sharpens it."""
        times = (scale.tt_jd(t.whole, t.tt_fraction + days) for days in (0, 1 / 86400))
        altitude, later = (view.at(time).altaz()[0].degrees for time in times)
        shift = 0 if kind == 1 else altitude / (altitude - later)
        return [int(kind), t.utc_datetime().timestamp() + shift, altitude]

    return {
        "below": [below.latitude.degrees, below.longitude.degrees, below.elevation.km],
        "events": [event(kind, t) for t, kind in zip(*satellite.find_events(site, first, last))],
    }


def card(path, number, lat, lon, *times):
    """Returns the read-outs of one object. The Sun comes from ERFA, and the Earth's shadow is a
    cylinder.
    """
    import erfa
    import numpy as np
    from skyfield.api import EarthSatellite, load, wgs84

    scale = load.timescale(delta_t=69.184)
    lines = next(pair for pair in element_sets(path) if int(pair[0][2:7]) == int(number))
    satellite = EarthSatellite(*lines, ts=scale)
    result = []
    for time in map(int, times):
        t = scale.utc(1970, 1, 1 + time // 86400, 0, 0, time % 86400)
        place = satellite.at(t)
        below = wgs84.geographic_position_of(place)
        elevation, azimuth, distance = (satellite - wgs84.latlon(float(lat), float(lon))).at(t).altaz()
        away = erfa.epv00(t.tt, 0)[0][0]
        along = place.position.km @ away / np.linalg.norm(away)
        across = np.sqrt(place.distance().km ** 2 - along**2)
        result.append(
            {
                "lat_deg": below.latitude.degrees,
                "lon_deg": below.longitude.degrees,
                "altitude_km": below.elevation.km,
                "speed_km_s": place.speed().km_per_s,
                "elevation_deg": elevation.degrees,
                "azimuth_deg": azimuth.degrees,
                "range_km": distance.km,
                "age_d": t - satellite.epoch,
                "period_min": 2 * np.pi / satellite.model.no_kozai,
                "inclination_deg": np.degrees(satellite.model.inclo),
                "apogee_km": satellite.model.alta * 6378.135,
                "perigee_km": satellite.model.altp * 6378.135,
                "shadow_depth_km": 6378.137 - across if along > 0 else -1e9,
            }
        )
    return result


def folder():
    """Returns the folder of Vallado's verification files."""
    return str(Path(sgp4.__file__).parent)


if __name__ == "__main__":
    json.dump(globals()[sys.argv[1]](*sys.argv[2:]), sys.stdout)
