/**
 * The oldest browsers that Tellurion supports, as esbuild names them. Each is the first with both
 * `light-dark()` and `:has()` in CSS. The README states the same.
 */
export const BROWSERS = ["chrome123", "edge123", "firefox121", "safari17.5", "ios17.5"];
