/** The postMessage API: lets a parent page call the methods of an element inside an iframe. */

/** @typedef {Record<string, (...args: any[]) => unknown>} Methods */

/**
 * Answers each message `{tellurion: 1, id, method, args}` from the parent page with
 * `{tellurion: 1, id, result}`. If the call fails, the answer has `error` instead of `result`.
 * @param {Methods} methods
 * @param {AbortSignal} signal
 */
export function serveParent(methods, signal) {
  /** @param {MessageEvent} event */
  async function answer({ source, origin, data }) {
    if (source !== parent || source === self || data?.tellurion !== 1 || !data.method) return;
    const { id, method, args = [] } = data;
    let reply;
    try {
      if (!Object.hasOwn(methods, method)) {
        throw new Error(
          `"${method}" is not a method. The methods: ${Object.keys(methods).join(", ")}.`,
        );
      }
      if (!Array.isArray(args)) throw new Error("args must be an array, such as [{ speed: 60 }].");
      reply = { result: (await methods[method](...args)) ?? null };
    } catch (error) {
      reply = { error: /** @type {Error} */ (error).message };
    }
    // A sandboxed parent or a local file has no origin that could be the target, so use "*".
    parent.postMessage({ tellurion: 1, id, ...reply }, /^https?:/.test(origin) ? origin : "*");
  }
  addEventListener("message", answer, { signal });
}
