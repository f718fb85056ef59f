// Carries requests to the engine in a worker. The static site has this in place of the server's transport.

import { showDownload } from "./messages.js";

/** @type {Map<number, {resolve: (reply: object) => void, reject: (error: unknown) => void}>} */
const waiting = new Map();
let lastId = 0;

/** @type {Worker | undefined} */
let worker;

/**
 * Resolves to the reply, which has an error if the request was refused.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<object>}
 */
export async function send(route, request, signal) {
  const id = ++lastId;
  const cancel = () => {
    worker?.postMessage({ id });
    waiting.get(id)?.reject(signal.reason);
  };
  signal.addEventListener("abort", cancel);
  worker ??= startWorker();
  worker.postMessage({ id, route, request });
  try {
    return await new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  } finally {
    waiting.delete(id);
    signal.removeEventListener("abort", cancel);
  }
}

/** @returns {Worker} */
function startWorker() {
  const started = new Worker("worker.js", { type: "module" });
  started.onerror = (event) => fail(event.message ?? "its script did not load");
  started.onmessage = ({ data }) => {
    if ("reply" in data) waiting.get(data.id)?.resolve(data.reply);
    else if ("failure" in data) fail(data.failure);
    else showDownload(data.downloaded, data.total);
  };
  return started;
}

/**
 * Gives the worker up, so that the next request starts a new one.
 * @param {string} cause
 */
function fail(cause) {
  worker?.terminate();
  worker = undefined;
  showDownload(1, 1);
  for (const { reject } of waiting.values()) reject(new Error(`The solver cannot run: ${cause}.`));
}
