/**
 * The entry point of dist/early.js. In embed.html this small script arrives before tellurion.js, and
 * starts downloading the scene's code meanwhile. It does nothing if it cannot tell the scene.
 */
import { families, fullParams, lightFamilies } from "tellurion:manifest";
import { isGiven } from "../runtime/bindings/params.js";

const given = new Map([
  ...new URLSearchParams(location.search),
  ...new URLSearchParams(location.hash.slice(1)),
]);
const scene = given.get("scene") ?? (given.has("src") ? "" : Object.keys(families)[0]);

if (Object.hasOwn(families, scene)) {
  const needsFull = fullParams[scene].some((name) => isGiven(given.get(name) ?? null));
  const family = (!needsFull && lightFamilies[scene]) || families[scene];
  const url = new URL(`${family}.wasm`, document.baseURI).href;
  const response = fetch(url);
  response.catch(() => {}); // web/runtime/download.js takes the response, and reports an error.
  Object.assign(/** @type {Element} */ (document.currentScript), {
    responses: { [url]: response },
  });
  const link = { rel: "preload", as: "script", href: `${family}.js` };
  document.head.append(Object.assign(document.createElement("link"), link));
}
