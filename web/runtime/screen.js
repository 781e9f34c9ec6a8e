/** A widget's place for its picture: how large it is, whether it is seen, and the canvas in it. */

/** @typedef {{width: number, height: number, pixelRatio: number}} Size in device pixels */

const LARGEST_SIDE = 4096;
const TOOLS_MARGIN = 12;
const NEAR = "300px";
/** The picture of a widget that has no box, such as a snapshot of a hidden one. */
const UNBOXED = { width: 640, height: 480 };

export class Screen {
  isVisible = false;
  /** Whether it has come within reach of the viewport, so that it is time to start. */
  isNear = false;
  /** @type {Size} */
  size = { ...UNBOXED, pixelRatio: 1 };
  /** That of the picture last drawn, which may have a lower resolution. */
  drawnSize = this.size;
  /** The shares of width and height, at the top right, that lie under the tools. */
  covered = [0, 0];
  #box = UNBOXED;
  #hasBox = false;
  #intersects = false;
  #own = document.createElement("canvas");
  #layout = { across: 0, up: 0 };
  #stage;
  #onChange;

  /**
   * @param {HTMLElement} stage
   * @param {(isResized: boolean) => void} onChange
   */
  constructor(stage, onChange) {
    this.#stage = stage;
    this.#onChange = onChange;
  }

  /** @param {AbortSignal} signal ends the watch */
  watch(signal) {
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#hasBox = contentRect.width >= 1 && contentRect.height >= 1;
      if (this.#hasBox) this.#box = contentRect;
      this.#measure();
    });
    const sight = new IntersectionObserver((entries) => {
      this.#intersects = entries[entries.length - 1].isIntersecting;
      this.#measure();
    });
    const approach = new IntersectionObserver(
      (entries) => {
        this.isNear ||= entries.some((entry) => entry.isIntersecting);
        if (this.isNear) approach.disconnect(); // an observer costs time in every frame
        this.measureNow();
      },
      // The second margin reaches into a part of the page that scrolls by itself.
      /** @type {IntersectionObserverInit} */ ({ rootMargin: NEAR, scrollMargin: NEAR }),
    );
    const watchDensity = () => {
      const onChange = () => {
        this.#measure();
        watchDensity();
      };
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener("change", onChange, { once: true, signal });
    };
    sizes.observe(this.#stage);
    sight.observe(this.#stage);
    approach.observe(this.#stage);
    watchDensity();
    // After the page's own handlers have scaled it for the new window.
    addEventListener("resize", () => requestAnimationFrame(() => this.#measure()), { signal });
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      sight.disconnect();
      approach.disconnect();
      this.isVisible = this.isNear = this.#intersects = false;
      this.#own.width = this.#own.height = 0;
    });
  }

  /** Takes the size from the layout now, without waiting for the observer. */
  measureNow() {
    const { clientWidth: width, clientHeight: height } = this.#stage;
    const moved =
      Math.abs(width - this.#box.width) >= 1 || Math.abs(height - this.#box.height) >= 1;
    if (width && height && moved) this.#box = { width, height };
    this.#measure();
  }

  #measure() {
    const box = this.#box;
    // A slide show enlarges its slides with a transform, which no observer reports.
    const enlarged = this.#stage.getBoundingClientRect().width / box.width;
    const density =
      devicePixelRatio * (this.#hasBox && enlarged > 1.02 ? Math.min(enlarged, 3) : 1);
    const pixelRatio = Math.min(density, LARGEST_SIDE / Math.max(box.width, box.height));
    const width = Math.max(1, Math.round(box.width * pixelRatio));
    const height = Math.max(1, Math.round(box.height * pixelRatio));
    const tools = /** @type {HTMLElement | null} */ (
      this.#stage.parentNode?.querySelector(".tools")
    );
    const covered = tools?.offsetWidth
      ? [
          (tools.offsetWidth + TOOLS_MARGIN) / box.width,
          (tools.offsetHeight + TOOLS_MARGIN) / box.height,
        ]
      : [0, 0];
    const isResized =
      width !== this.size.width ||
      height !== this.size.height ||
      `${covered}` !== `${this.covered}`;
    this.covered = covered;
    this.size = { width, height, pixelRatio };
    this.isVisible = this.#intersects && this.#hasBox;
    this.#onChange(isResized);
  }

  /** @param {number} share of the full size */
  sizeAt(share) {
    const { width, height, pixelRatio } = this.size;
    if (share === 1) return this.size;
    return {
      width: Math.ceil(width * share),
      height: Math.ceil(height * share),
      pixelRatio: pixelRatio * share,
    };
  }

  /**
   * Sets the size of the picture that is about to be drawn.
   * @param {number} share of the full size
   */
  setResolution(share) {
    this.drawnSize = this.sizeAt(share);
    return this.drawnSize;
  }

  /**
   * Shows a canvas whose lower left corner holds the picture; the stage crops the rest.
   * @param {HTMLCanvasElement} canvas
   */
  show(canvas) {
    const across = canvas.width / this.drawnSize.width;
    const up = canvas.height / this.drawnSize.height;
    const isNew = canvas.parentNode !== this.#stage;
    if (isNew) this.#stage.replaceChildren(canvas);
    if (!isNew && across === this.#layout.across && up === this.#layout.up) return;
    Object.assign(canvas.style, { width: `${100 * across}%`, height: `${100 * up}%` });
    this.#layout = { across, up };
  }

  /**
   * Shows a copy of the picture in the WebGL canvas.
   * @param {HTMLCanvasElement} source
   */
  copy(source) {
    this.show(this.copyTo(this.#own, source));
  }

  /**
   * @param {HTMLCanvasElement} target
   * @param {HTMLCanvasElement} source
   */
  copyTo(target, source) {
    const { width, height } = this.drawnSize;
    if (target.width !== width) target.width = width;
    if (target.height !== height) target.height = height;
    target.getContext("2d")?.drawImage(source, 0, height - source.height);
    return target;
  }
}
