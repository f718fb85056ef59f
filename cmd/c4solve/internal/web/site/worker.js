// Runs the engine off the page's thread.
//
// In: {id, route, request} asks, and {id} alone cancels.
// Out: {id, reply}, {downloaded, total} or {failure}. A reply is the server's, and so has an error for a refusal.

import { load, RefusalError } from "./c4solve.js";

/** @import {PositionRequest, Routes} from "./c4solve.js" */

/** @type {Map<number, AbortController>} */
const running = new Map();

const engine = download().then((wasm) => load({ wasm }));
engine.catch(fail);

self.onmessage = ({ data: { id, route, request } }) => (route ? answer(id, route, request) : running.get(id)?.abort());

/**
 * @param {number} id
 * @param {keyof Routes} route
 * @param {PositionRequest} request
 * @returns {Promise<void>}
 */
async function answer(id, route, request) {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    postMessage({ id, reply: await (await engine)[route](request, { signal: controller.signal }) });
  } catch (error) {
    if (error instanceof RefusalError) postMessage({ id, reply: { error: error.message, settings: error.settings } });
    else if (!controller.signal.aborted) fail(error);
  } finally {
    running.delete(id);
  }
}

/**
 * A host's Content-Length counts compressed bytes, so the size comes from a file.
 * @returns {Promise<Response>}
 */
async function download() {
  const [sizes, program] = await Promise.all([get("engine.json"), get("engine.wasm")]);
  /** @type {{bytes: number}} */
  const { bytes: total } = await sizes.json();
  let downloaded = 0;
  const counter = new TransformStream({
    start: () => postMessage({ downloaded, total }),
    transform(/** @type {Uint8Array} */ chunk, stream) {
      downloaded += chunk.length;
      postMessage({ downloaded, total });
      stream.enqueue(chunk);
    },
    flush: () => postMessage({ downloaded: total, total }),
  });
  return new Response(program.body?.pipeThrough(counter));
}

/**
 * @param {string} name
 * @returns {Promise<Response>}
 */
async function get(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the host answers ${response.status} for ${name}`);
  return response;
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ failure: error instanceof Error ? error.message : String(error) });
}
