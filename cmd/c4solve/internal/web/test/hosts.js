// Starts what the tests drive: Chromium, the server, and a static host for the site.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BIN = fileURLToPath(new URL("../../../../../bin", import.meta.url));
export const PROGRAM = join(BIN, "c4solve");
export const SITE = join(BIN, "site");

/** Long enough that no test depends on the machine's speed. In milliseconds. */
export const PATIENCE = Number(process.env.PATIENCE ?? 180_000);

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM || onPath("chromium");
  // Chromium's sandbox does not start for root.
  return chromium.launch({ executablePath, args: ["--disable-gpu"], chromiumSandbox: process.getuid?.() !== 0 });
}

export function onPath(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export async function startServer(listen = "127.0.0.1:0") {
  const flags = ["--listen", listen, "--memory", "64MiB", "--threads", "1"];
  const server = spawn(PROGRAM, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  for await (const url of createInterface(server.stdout)) {
    return { url: new URL(url).href, stop: () => server.kill() && exited };
  }
  throw new Error("the server printed no URL");
}

/** Serves the site as a plain host would: under a path, and knowing nothing of WebAssembly. */
export async function startSite() {
  const prefix = "/any/path/";
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const held = new Map();
  const host = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(prefix.length) || "index.html";
    const file = pathname.startsWith(prefix) && (await readFile(join(SITE, name)).catch(() => false));
    response.writeHead(file ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
    if (!file) return response.end();
    const half = Math.ceil(file.length / 2);
    response.write(file.subarray(0, half));
    await held.get(name);
    response.end(file.subarray(half));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${host.address().port}${prefix}`,
    stop: () => host.close().closeAllConnections(),
    /** Keeps back the second half of a file until the returned function is called. */
    holdHalfOf(name) {
      let release;
      held.set(
        name,
        new Promise((resolve) => {
          release = resolve;
        }),
      );
      return release;
    },
  };
}
