// Measures whole lessons of the course on a phone's budget: a slow processor and a slow link.
const PHONE = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };
const CPU_SLOWDOWN = 4;
const LINK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1.6e6 / 8,
  uploadThroughput: 750e3 / 8,
};
// The environment variable LESSONS chooses others, as in `LESSONS="mars film"`.
const LESSONS = (process.env.LESSONS ?? "earth vertex astronomy/turning-sky").split(" ");

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

// Runs in the page. Moves the first slider as soon as it exists, and returns the time at which its
// figure has drawn the new value.
async function moveFirstSlider() {
  const until = async (test) => {
    while (!test()) {
      if (performance.now() > 30e3) throw new Error("The first figure has no slider that works.");
      await new Promise((resume) => setTimeout(resume, 20));
    }
    return test();
  };
  const view = await until(() => document.querySelector("tellurion-view:defined"));
  view.scrollIntoView({ block: "start" });
  const slider = await until(
    () =>
      view.closest("section").querySelector("course-slider input") ??
      view.shadowRoot.querySelector("input[type=range]"),
  );
  await view.ready;
  const [{ frames }, before] = [view.stats(), JSON.stringify(view.state().params)];
  slider.value = slider.value === slider.max ? slider.min : slider.max;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  await until(() => JSON.stringify(view.state().params) !== before && view.stats().frames > frames);
  return performance.now();
}

// Runs in the page. Scrolls to the end, and waits for each figure that comes into sight.
async function scrollThrough() {
  const views = [...document.querySelectorAll("tellurion-view")];
  const isInSight = (view) => {
    const { top, bottom } = view.getBoundingClientRect();
    return top < innerHeight && bottom > 0;
  };
  for (let last = -1; scrollY !== last; ) {
    last = scrollY;
    scrollBy(0, innerHeight / 2);
    await new Promise((resume) => setTimeout(resume, 200));
    await Promise.all(views.filter(isInSight).map((view) => view.ready));
  }
}

// Returns the main thread's tasks, longest first. A task's time leaves out its waits for the GPU,
// which here is a software renderer.
function tasksOf(trace) {
  const { traceEvents } = JSON.parse(trace);
  const { pid, tid } = traceEvents.findLast(({ name }) => name === "FireAnimationFrame");
  const events = traceEvents.filter((event) => event.pid === pid && event.tid === tid && event.dur);
  const tasks = events.filter(({ name, dur }) => name === "RunTask" && dur > 20e3);
  const measured = tasks.map(({ ts, dur }) => {
    const parts = events.filter((event) => event.ts >= ts && event.ts < ts + dur);
    const waits = parts.filter(({ name }) => /^CommandBufferProxyImpl::WaitFor/.test(name));
    const waited = waits.reduce((sum, wait) => sum + wait.dur, 0);
    return { ms: (dur - waited) / 1000, withWaits: dur / 1000 };
  });
  return measured.sort((a, b) => b.ms - a.ms);
}

// Sets every figure running, with none in sight, and counts their frames and the script's time.
async function costOutOfSight(page, metric) {
  await page.evaluate(async () => {
    document.body.style.paddingBottom = "300vh";
    scrollTo(0, document.body.scrollHeight);
    const views = [...document.querySelectorAll("tellurion-view")];
    await Promise.all(views.map((view) => view.set({ speed: 1 })));
    window.countFrames = () => views.reduce((sum, view) => sum + view.stats().frames, 0);
  });
  await page.waitForTimeout(3000);
  const [frames, script] = [await page.evaluate("countFrames()"), await metric("ScriptDuration")];
  await page.waitForTimeout(3000);
  const ms = 1000 * ((await metric("ScriptDuration")) - script);
  return `${(await page.evaluate("countFrames()")) - frames} frames and ${ms.toFixed(0)} ms of script in 3 s`;
}

async function measure(browser, url) {
  const page = await browser.newPage(PHONE);
  const devtools = await page.context().newCDPSession(page);
  let bytes = 0;
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", LINK);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await devtools.send("Performance.enable");
  const metric = async (wanted) => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === wanted).value;
  };
  // Each module's memory is counted once, although several figures may share it.
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    window.memories = [];
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      memories.push(Object.values(instance.exports).find((item) => item.buffer));
      return instance;
    };
  });

  await page.goto(url, { waitUntil: "commit" });
  const answered = await page.evaluate(moveFirstSlider);
  console.log(`  A slider answers after ${(answered / 1000).toFixed(1)} s and ${megabytes(bytes)}`);

  const categories = ["devtools.timeline", "disabled-by-default-devtools.timeline", "gpu"];
  await browser.startTracing(page, { categories });
  await page.evaluate(scrollThrough);
  const tasks = tasksOf(await browser.stopTracing());
  const longest = (key) => Math.max(0, ...tasks.map((task) => task[key])).toFixed(0);
  console.log(
    `  Longest task: ${longest("ms")} ms (at most 100); with waits for the GPU ${longest("withWaits")} ms`,
  );

  console.log(`  Out of sight: ${await costOutOfSight(page, metric)}`);
  await devtools.send("HeapProfiler.collectGarbage");
  const wasm = await page.evaluate(() =>
    memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
  );
  console.log(
    `  In all: ${megabytes(bytes)} downloaded; wasm memory ${megabytes(wasm)}; ` +
      `JavaScript's heap ${megabytes(await metric("JSHeapUsedSize"))}`,
  );
  await page.close();
}

export default async function ({ browser, site }) {
  for (const lesson of LESSONS) {
    console.log(lesson);
    await measure(browser, `${site.url}course/${lesson}.html`);
  }
}
