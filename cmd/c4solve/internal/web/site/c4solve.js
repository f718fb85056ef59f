// c4solve for JavaScript: the solver in WebAssembly, for Node and browsers. Its types are in c4solve.d.ts.

import "./wasm_exec.js";

/** @import {Engine, Refusal, Routes} from "./c4solve.js" */

/**
 * What the Go program offers once it runs. Requests and replies are the server's JSON.
 * @typedef {object} Program
 * @property {(id: number, route: string, request: string) => void} ask
 * @property {(id: number) => void} cancel
 */

/** @type {(keyof Routes)[]} */
const ROUTES = ["solve", "analyze", "explain", "review", "move", "puzzle", "convert"];

export class RefusalError extends Error {
  name = "RefusalError";

  /** @param {Refusal} refusal */
  constructor({ error, settings = [] }) {
    super(error);
    this.settings = settings;
  }
}

/** @type {typeof import("./c4solve.js").load} */
export async function load({ wasm } = {}) {
  /** @type {Map<number, {resolve: (reply: string) => void, reject: (error: unknown) => void}>} */
  const waiting = new Map();
  let lastId = 0;

  const { program, stopped } = await start(wasm ?? (await readProgram()), (id, reply) =>
    waiting.get(id)?.resolve(reply),
  );
  stopped.catch((error) => {
    for (const { reject } of waiting.values()) reject(error);
  });

  /**
   * @param {string} route
   * @param {object} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<object>}
   */
  async function ask(route, request, signal) {
    signal?.throwIfAborted();
    const id = ++lastId;
    const cancel = () => {
      waiting.get(id)?.reject(signal?.reason);
      program.cancel(id);
    };
    signal?.addEventListener("abort", cancel);
    try {
      const text = await new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        program.ask(id, route, JSON.stringify(request));
      });
      const reply = JSON.parse(text);
      if ("error" in reply) throw new RefusalError(reply);
      return reply;
    } finally {
      waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** @type {(route: string) => (request?: object, options?: {signal?: AbortSignal}) => Promise<object>} */
  const method = (route) => (request, options) => ask(route, request ?? {}, options?.signal);
  return /** @type {Engine} */ (Object.fromEntries(ROUTES.map((route) => [route, method(route)])));
}

/** @returns {Promise<BufferSource | Response>} The engine.wasm beside this module. */
async function readProgram() {
  const url = new URL("engine.wasm", import.meta.url);
  if (url.protocol !== "file:") return fetch(url);
  const { readFile } = await import("node:fs/promises");
  return readFile(url);
}

/**
 * @param {BufferSource | Response} wasm
 * @param {(id: number, reply: string) => void} reply
 * @returns {Promise<{program: Program, stopped: Promise<never>}>}
 */
async function start(wasm, reply) {
  if (wasm instanceof Response && !wasm.ok) throw new Error(`the host answers ${wasm.status} for engine.wasm`);
  // Compiling the stream would be refused where a host knows no Content-Type for WebAssembly.
  const bytes = wasm instanceof Response ? await wasm.arrayBuffer() : wasm;
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
  return new Promise((resolve, reject) => {
    /** @type {(program: Program) => void} */
    const ready = (program) => queueMicrotask(() => resolve({ program, stopped }));
    // Go can reach JavaScript only through a global. The program takes this one before run returns.
    Object.assign(globalThis, { c4solveHost: { ready, reply } });
    const stopped = go.run(instance).then(() => Promise.reject(new Error("the engine has stopped")));
    stopped.catch(reject);
    Reflect.deleteProperty(globalThis, "c4solveHost");
  });
}
