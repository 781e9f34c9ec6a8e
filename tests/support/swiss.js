// Expected places in the sky, from the program swetest of Swiss Ephemeris.
import { execFileSync } from "node:child_process";

const BODIES = "sun moon mercury venus mars jupiter saturn uranus neptune".split(" ");

// `time` is ISO 8601 in UTC, `observer` is "latitude,longitude", and `target` is a body or a star.
// Angles are in degrees, and `refracted` is the altitude with refraction.
export function swissPlace(time, observer, target) {
  const [date, clock] = new Date(time).toISOString().slice(0, 19).split("T");
  const [latitude, longitude] = observer.split(",");
  const number = BODIES.indexOf(target);
  const text = execFileSync("swetest", [
    `-b${date.split("-").reverse().map(Number).join(".")}`,
    `-ut${clock}`,
    `-topo${longitude},${latitude},0`,
    ...(number < 0 ? ["-pf", `-xf${target}`] : [`-p${number}`]),
    ...["-fadihkR-=", "-head", "-g,"],
  ]).toString();
  if (/Moshier|error/i.test(text)) throw new Error(text);
  const [ra, dec, fromSouth, altitude, refracted, distance, lit, magnitude] = text
    .split(",")
    .map(Number.parseFloat);
  const azimuth = (fromSouth + 180) % 360;
  return { ra, dec, azimuth, altitude, refracted, distance, lit, magnitude };
}
