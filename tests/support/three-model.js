// A page on which three.js shows a model as scene `model` does: the same orbiting camera, panorama, sun with
// soft shadows, floor and tone mapping. `window.textured` resolves after its first frame.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const DATA = process.env.TELLURION_DATA ?? "../shared/data";
export const KNIGHT = `${DATA}/models/Knight.glb`;
const PANORAMA = `${DATA}/environment/kiara_1_dawn_1k.hdr`;

const contents = `
  import * as THREE from "three";
  import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
  import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
  import { OrbitControls } from "three/addons/controls/OrbitControls.js";
  const { eye, target, sunlight, time, speed } = window.setup;
  const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.setSize(innerWidth, innerHeight);
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.shadowMap.enabled = sunlight > 0;
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(36, innerWidth / innerHeight, 0.1, 200);
  camera.position.set(...eye);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.set(...target);
  controls.update();
  const sun = new THREE.DirectionalLight(new THREE.Color(1, 0.97, 0.93), sunlight);
  sun.position.setFromSphericalCoords(8, (52 * Math.PI) / 180, (-35 * Math.PI) / 180);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.02;
  sun.shadow.radius = 2;
  const concrete = new THREE.MeshStandardMaterial({ color: new THREE.Color(0.2, 0.205, 0.22), roughness: 0.55 });
  const floor = new THREE.Mesh(new THREE.CircleGeometry(3.4, 128).rotateX(-Math.PI / 2), concrete);
  floor.receiveShadow = true;
  window.frames_drawn = 0;
  window.textured = Promise.all([
    new GLTFLoader().loadAsync("knight.glb"),
    new HDRLoader().loadAsync("dawn.hdr"),
  ]).then(([gltf, panorama]) => {
    const scene = new THREE.Scene().add(gltf.scene, sun, floor);
    panorama.mapping = THREE.EquirectangularReflectionMapping;
    scene.environment = scene.background = panorama;
    gltf.scene.traverse((part) => (part.castShadow = part.receiveShadow = true));
    const mixer = new THREE.AnimationMixer(gltf.scene);
    mixer.clipAction(gltf.animations[0]).play();
    let last = performance.now();
    const draw = (now) => {
      mixer.update((speed * Math.max(now - last, 0)) / 1000);
      last = now;
      renderer.render(scene, camera);
      window.frames_drawn++;
    };
    mixer.update(time);
    draw(last);
    if (speed) renderer.setAnimationLoop(draw);
    return renderer.domElement;
  });`;

const sending = (bytes, type = "application/octet-stream") => {
  const packed = gzipSync(bytes);
  return (_, response) =>
    response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip" }).end(packed);
};

// Serves the page's files, and returns its tree-shaken script.
export function addThreeRoutes(site) {
  const stdin = { contents, resolveDir: "." };
  const options = { stdin, bundle: true, minify: true, write: false, legalComments: "none" };
  const script = buildSync({ ...options, logLevel: "error" }).outputFiles[0].contents;
  site.routes["/three.js"] = sending(script, "text/javascript");
  site.routes["/knight.glb"] = sending(readFileSync(KNIGHT));
  site.routes["/dawn.hdr"] = sending(readFileSync(PANORAMA));
  return script;
}

// Returns the camera's target, which is the centre of the Knight's bounds over eight moments of its
// first clip.
function targetOf(core) {
  const files = { knight: readFileSync(KNIGHT) };
  const at = (time) => core.state("model", { src: "knight", time }, files).readouts;
  const duration = at(0).clip_duration_s;
  const all = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => at((duration * i) / 8));
  const along = (axis) => all.flatMap((one) => [one.bounds_min[axis], one.bounds_max[axis]]);
  return [0, 1, 2].map((axis) => (Math.min(...along(axis)) + Math.max(...along(axis))) / 2);
}

// Returns the URLs of our page and of the three.js page.
export function knightPages(site, core, { sunlight = 3.2, time = 0, speed = 1, ...more } = {}) {
  const [yaw, pitch, distance] = [(20 * Math.PI) / 180, (10 * Math.PI) / 180, 6.5];
  const target = targetOf(core);
  const away = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  const eye = target.map((part, i) => part + distance * away[i]);
  const setup = JSON.stringify({ eye, target, sunlight, time, speed });
  site.routes["/three.html"] =
    `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
    <script>window.setup = ${setup}</script><script src="three.js"></script>`;
  const query = new URLSearchParams({
    scene: "model",
    src: "knight.glb",
    environment: "dawn.hdr",
    camera: `20,10,${distance}`,
    light: sunlight ? "sun" : "none",
    controls: "none",
    bloom: "off",
    time,
    speed,
    ...more,
  });
  return { ours: `${site.url}embed.html?${query}`, theirs: `${site.url}three.html` };
}
