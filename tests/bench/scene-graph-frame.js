// Measures the main-thread CPU time of a frame of `orrery`, `pivot` and `bounce`, against a similar
// scene in three.js.
import * as esbuild from "esbuild";
import { cpuPerFrame, EMPTY_PAGE, times } from "./frame-cost.js";

const PEER = `import * as THREE from "three";
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(640, 400);
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(36, 1.6, 1, 500);
  camera.position.set(0, 0, 39);
  const ball = (radius) => new THREE.Mesh(new THREE.SphereGeometry(radius, 14, 8), new THREE.MeshLambertMaterial({ flatShading: true }));
  const [scene, shell, moon] = [new THREE.Scene(), new THREE.Group(), ball(1)];
  scene.add(ball(3), shell.add(moon), new THREE.PointLight(), new THREE.AmbientLight(), new THREE.GridHelper(24, 12));
  moon.position.x = 10;
  window.frames_drawn = 0;
  renderer.setAnimationLoop((ms) => {
    shell.rotation.y = ms / 2000;
    renderer.render(scene, camera);
    window.frames_drawn++;
  });`;

export default async function ({ browser, site }) {
  const { outputFiles } = await esbuild.build({
    stdin: { contents: PEER, resolveDir: "tests/bench" },
    bundle: true,
    write: false,
  });
  site.routes["/three.js"] = (_, response) => response.end(outputFiles[0].text);
  site.routes["/three.html"] = `<!doctype html><body><script src="three.js"></script>`;
  site.routes["/empty.html"] = EMPTY_PAGE;
  console.log(
    `A page that only clears a canvas: ${times(await cpuPerFrame(browser, `${site.url}empty.html`))}`,
  );
  const peer = await cpuPerFrame(browser, `${site.url}three.html`);
  console.log(`A planet and a moon in three.js, with no controls: ${times(peer)}`);
  for (const query of [
    "orrery",
    "orrery&model=precise",
    "orrery&src=planets",
    "pivot",
    "bounce&controls=time",
    "bounce&integrator=verlet",
  ]) {
    const ours = await cpuPerFrame(browser, `${site.url}embed.html?scene=${query}`);
    console.log(
      `${query}: ${times(ours)} (at most 1); whole-thread ratio ${(ours.all / peer.all).toFixed(2)}`,
    );
  }
}
