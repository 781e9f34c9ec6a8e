/**
 * Resolves in a new task, so that the browser can handle input in between. It uses a MessageChannel,
 * because browsers slow timers down in a hidden tab.
 * @returns {Promise<unknown>}
 */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resume) => (port1.onmessage = resume)).then(() => port1.close());
}
