// Measures a page's resources from outside the product: wasm heaps, GL objects and the JavaScript
// heap.

// Runs in the page before its scripts. `resources.isFull` stops every wasm memory from growing.
function watch() {
  const resources = { isFull: false, heaps: new Map(), contexts: new Set(), glObjects: 0 };
  window.resources = resources;

  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (resources.isFull) throw new RangeError("The memory is full.");
    return grow.call(this, pages);
  };

  // A wasm module's script stores its Emscripten loader in `exported` on its script element.
  // Wrapping that loader exposes the module's memory.
  Object.defineProperty(HTMLScriptElement.prototype, "exported", {
    set(exported) {
      const family = /(\w+)\.js$/.exec(this.src)?.[1];
      const start = async (options) => {
        let memory;
        const instantiateWasm = (imports, receive) =>
          options.instantiateWasm(imports, (instance) => {
            memory = Object.values(instance.exports).find((e) => e instanceof WebAssembly.Memory);
            receive(instance);
          });
        const c = await exported.default({ ...options, instantiateWasm });
        resources.heaps.set(family, { c, memory });
        return c;
      };
      Object.defineProperty(this, "exported", { value: { ...exported, default: start } });
    },
  });

  // Allocates all the free memory in a wasm module's heap.
  resources.fill = (family) => {
    const { c, memory } = resources.heaps.get(family);
    const blocks = [];
    let usedBytes = memory.buffer.byteLength;
    resources.isFull = true;
    for (let size = 2 ** 28; size >= 1; size /= 2) {
      for (let block = c._malloc(size); block; block = c._malloc(size)) {
        blocks.push(block);
        usedBytes -= size;
      }
    }
    const release = () => {
      for (const block of blocks) c._free(block);
      resources.isFull = false;
    };
    return { usedBytes, release };
  };

  const gl = WebGL2RenderingContext.prototype;
  const alive = new WeakSet();
  for (const name of Object.getOwnPropertyNames(gl)) {
    if (!/^(create|delete|fenceSync)/.test(name)) continue;
    const call = gl[name];
    gl[name] = function (object, ...rest) {
      const made = call.call(this, object, ...rest);
      resources.contexts.add(this);
      if (made) alive.add(made);
      resources.glObjects += made ? 1 : -alive.delete(object);
      return made;
    };
  }
}

// Returns a function that collects the garbage and then measures what the page still holds.
export async function watchPage(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  return async () => {
    for (let i = 0; i < 3; i++) await devtools.send("HeapProfiler.collectGarbage");
    const { metrics } = await devtools.send("Performance.getMetrics");
    const all = Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    return {
      jsHeap: usedSize,
      buffers: backingStorageSize,
      nodes: all.Nodes,
      listeners: all.JSEventListeners,
    };
  };
}

// Like watchPage, but also measures the wasm heaps and GL objects. Call it before the page loads.
export async function watchResources(page) {
  await page.addInitScript(watch);
  const measurePage = await watchPage(page);
  return async () => {
    const held = await page.evaluate(() => {
      const wasm = { wasmUsed: 0, wasmSize: 0 };
      for (const [family, { memory }] of resources.heaps) {
        const { usedBytes, release } = resources.fill(family);
        release();
        wasm.wasmUsed += usedBytes;
        wasm.wasmSize += memory.buffer.byteLength;
      }
      return { ...wasm, glObjects: resources.glObjects };
    });
    return { ...held, ...(await measurePage()) };
  };
}
