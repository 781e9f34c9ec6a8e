/** Puts the observer at the reader's own position. */

/** @import { Context } from "../controls.js" */

const TIMEOUT_MS = 20000;
const MAX_AGE_MS = 600000;

/**
 * Asks the browser for the position. It is rounded to 0.01°, about a kilometre, so that a shared
 * link does not give away the reader's house.
 * @param {Context} context
 */
export function locate(context) {
  const before = context.player.params.observer;
  // The reader may take long to answer the browser's question, and choose another place meanwhile.
  const isWanted = () =>
    !context.player.isDestroyed && String(context.player.params.observer) === String(before);
  /** @param {GeolocationPosition} position */
  const move = ({ coords }) => {
    const place = [coords.latitude, coords.longitude].map((degrees) => degrees.toFixed(2));
    if (isWanted() && context.choose("observer", String(place))) context.choose("zone", "auto");
  };
  /** @param {GeolocationPositionError} error */
  const explain = ({ code, PERMISSION_DENIED }) => {
    const reason = code === PERMISSION_DENIED ? "places.position-refused" : "places.no-position";
    if (isWanted()) context.player.notify(context.t(reason));
  };
  navigator.geolocation.getCurrentPosition(move, explain, {
    timeout: TIMEOUT_MS,
    maximumAge: MAX_AGE_MS,
  });
}
