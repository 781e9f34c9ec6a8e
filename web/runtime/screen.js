/** Tracks the size and visibility of a widget's viewport, and shows a canvas in it. */

/** @typedef {{width: number, height: number, pixelRatio: number}} Size in device pixels */

const LARGEST_SIDE = 4096;
const TOOLS_MARGIN = 12;
const NEAR = "300px";
/**
 * The size to use for a widget that has no layout box, for example when a hidden widget is asked
 * for a snapshot.
 */
const UNBOXED = { width: 640, height: 480 };

export class Screen {
  isVisible = false;
  /** Whether the widget has been scrolled close enough to the window to start loading. */
  isNear = false;
  /** @type {Size} */
  size = { ...UNBOXED, pixelRatio: 1 };
  /** The size of the last picture, which may have been drawn at a lower resolution. */
  drawnSize = this.size;
  /** The fractions of the picture's width and height that the buttons at the top right cover. */
  covered = [0, 0];
  #box = UNBOXED;
  #hasBox = false;
  #intersects = false;
  #copyCanvas = document.createElement("canvas");
  #layout = { across: 0, up: 0 };
  #viewport;
  #onChange;

  /**
   * @param {HTMLElement} viewport
   * @param {(isResized: boolean) => void} onChange
   */
  constructor(viewport, onChange) {
    this.#viewport = viewport;
    this.#onChange = onChange;
  }

  /** @param {AbortSignal} signal stops the observers */
  watch(signal) {
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#hasBox = contentRect.width >= 1 && contentRect.height >= 1;
      if (this.#hasBox) this.#box = contentRect;
      this.#measure();
    });
    const visibility = new IntersectionObserver((entries) => {
      this.#intersects = entries[entries.length - 1].isIntersecting;
      this.#measure();
    });
    const proximity = new IntersectionObserver(
      (entries) => {
        this.isNear ||= entries.some((entry) => entry.isIntersecting);
        if (this.isNear) proximity.disconnect(); // An observer costs time in every frame.
        this.measureNow();
      },
      // scrollMargin extends the margin to scrollable containers inside the page.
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
    sizes.observe(this.#viewport);
    visibility.observe(this.#viewport);
    proximity.observe(this.#viewport);
    watchDensity();
    // Measure after the page's own resize handlers have rescaled the widget.
    addEventListener("resize", () => requestAnimationFrame(() => this.#measure()), { signal });
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      visibility.disconnect();
      proximity.disconnect();
      this.isVisible = this.isNear = this.#intersects = false;
      this.#copyCanvas.width = this.#copyCanvas.height = 0;
    });
  }

  /** Takes the size from the layout now, without waiting for the observer. */
  measureNow() {
    const { clientWidth: width, clientHeight: height } = this.#viewport;
    const moved =
      Math.abs(width - this.#box.width) >= 1 || Math.abs(height - this.#box.height) >= 1;
    if (width && height && moved) this.#box = { width, height };
    this.#measure();
  }

  #measure() {
    const box = this.#box;
    // Slide shows enlarge their slides with a CSS transform, which ResizeObserver does not report.
    const enlarged = this.#viewport.getBoundingClientRect().width / box.width;
    const density =
      devicePixelRatio * (this.#hasBox && enlarged > 1.02 ? Math.min(enlarged, 3) : 1);
    const pixelRatio = Math.min(density, LARGEST_SIDE / Math.max(box.width, box.height));
    const width = Math.max(1, Math.round(box.width * pixelRatio));
    const height = Math.max(1, Math.round(box.height * pixelRatio));
    /** @type {HTMLElement | null | undefined} */
    const tools = this.#viewport.parentNode?.querySelector(".tools");
    const covered = [0, 0];
    if (tools?.offsetWidth) {
      covered[0] = (tools.offsetWidth + TOOLS_MARGIN) / box.width;
      covered[1] = (tools.offsetHeight + TOOLS_MARGIN) / box.height;
    }
    const isResized =
      width !== this.size.width ||
      height !== this.size.height ||
      `${covered}` !== `${this.covered}`;
    this.covered = covered;
    this.size = { width, height, pixelRatio };
    this.isVisible = this.#intersects && this.#hasBox;
    this.#onChange(isResized);
  }

  /** @param {number} share a fraction of the full size */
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
   * @param {number} share a fraction of the full size
   */
  setResolution(share) {
    this.drawnSize = this.sizeAt(share);
    return this.drawnSize;
  }

  /**
   * Shows a canvas whose lower left corner holds the picture. The viewport crops the rest.
   * @param {HTMLCanvasElement} canvas
   */
  show(canvas) {
    const across = canvas.width / this.drawnSize.width;
    const up = canvas.height / this.drawnSize.height;
    const isNew = canvas.parentNode !== this.#viewport;
    if (isNew) this.#viewport.replaceChildren(canvas);
    if (!isNew && across === this.#layout.across && up === this.#layout.up) return;
    Object.assign(canvas.style, { width: `${100 * across}%`, height: `${100 * up}%` });
    this.#layout = { across, up };
  }

  /**
   * Copies the picture from the WebGL canvas into this widget's own canvas, and shows the copy.
   * @param {HTMLCanvasElement} source
   */
  copy(source) {
    this.show(this.copyTo(this.#copyCanvas, source));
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
