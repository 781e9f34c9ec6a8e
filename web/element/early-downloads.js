/**
 * The entry point of dist/early.js. In embed.html this small script arrives before tellurion.js, and
 * starts downloading the scene's code meanwhile. It does nothing if it cannot tell the scene.
 */
import { families, fullParams, lightFamilies } from "tellurion:manifest";

const query = new URLSearchParams(location.search);
const scene = query.get("scene") ?? (query.has("src") ? "" : Object.keys(families)[0]);

if (Object.hasOwn(families, scene) && !location.hash.includes("scene=")) {
  const needsFull = fullParams[scene].some((name) => query.has(name));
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
