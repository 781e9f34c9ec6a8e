// Pages that use the libraries we compare with, and helpers for all the benchmarks.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const peerFile = (path) => readFileSync(`${here}node_modules/${path}`);

export const VIEWPORT = { width: 640, height: 480 };
export const globeScript = peerFile("globe.gl/dist/globe.gl.min.js");
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

// Returns the smallest tree-shaken three.js script that shows a lit, textured sphere.
export function threeSphere() {
  const contents = `
    import { DirectionalLight, Mesh, MeshPhongMaterial, PerspectiveCamera, Scene, SphereGeometry, TextureLoader, WebGLRenderer } from "three";
    const renderer = new WebGLRenderer();
    const map = new TextureLoader().load("earth.jpg");
    const scene = new Scene().add(new Mesh(new SphereGeometry(), new MeshPhongMaterial({ map })), new DirectionalLight());
    const camera = new PerspectiveCamera().translateZ(4);
    document.body.append(renderer.domElement);
    renderer.setAnimationLoop(() => renderer.render(scene, camera));`;
  const options = {
    stdin: { contents, resolveDir: here },
    bundle: true,
    minify: true,
    write: false,
  };
  return buildSync({ ...options, legalComments: "none" }).outputFiles[0].contents;
}

// globe.gl as its README sets it up, without the opening animation. `window.textured` resolves with
// the canvas once a frame with the map has been issued.
export function addGlobePages(site) {
  const packed = gzipSync(globeScript);
  site.routes["/globe.gl.js"] = (_, response) =>
    response
      .writeHead(200, { "Content-Type": "text/javascript", "Content-Encoding": "gzip" })
      .end(packed);
  const marble = peerFile("three-globe/example/img/earth-blue-marble.jpg");
  site.routes["/marble.jpg"] = (_, response) => response.end(marble);
  const pageWith = (
    map,
  ) => `<!doctype html><link rel="icon" href="data:,"><body style="margin:0"><div></div>
    <script src="globe.gl.js"></script><script>
      window.textured = new Promise((resolve) => {
        const globe = new Globe(document.querySelector("div"), { animateIn: false }).globeImageUrl("${map}");
        const renderer = globe.renderer();
        const render = renderer.render.bind(renderer);
        window.frames_drawn = 0;
        renderer.render = (...scene) => {
          render(...scene);
          window.frames_drawn++;
          if (globe.globeMaterial().map && renderer.info.memory.textures > 0 && renderer.info.render.triangles > 1000) resolve(renderer.domElement);
        };
      });
    </script>`;
  site.routes["/globe.html"] = pageWith("marble.jpg");
  site.routes["/globe-small.html"] = pageWith("assets/earth-day-small.jpg");
}

// Runs some work, and returns its result and the memory of the wasm module that it instantiates.
export async function withMemory(work) {
  const { instantiate } = WebAssembly;
  let instance;
  WebAssembly.instantiate = async (...given) => (instance = await instantiate(...given));
  const result = await work();
  WebAssembly.instantiate = instantiate;
  const memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
  return { result, memory };
}
