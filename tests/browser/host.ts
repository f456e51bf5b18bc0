// A plain file host on loopback. It serves the built site under a sub-path, as a documentation site would.

import { readFile } from "node:fs/promises";
import { type RequestListener, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const DIST = join(ROOT, "dist");

export const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Host {
  url: string;
  close: () => void;
}

export async function listen(handler: RequestListener): Promise<Host> {
  const server = createServer(handler);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}

/** `rewrite` may change a file on its way out. */
export async function hostSite(rewrite = (_name: string, body: Buffer): Buffer | string => body): Promise<Host> {
  const host = await listen((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    const name = pathname.endsWith("/") ? "index.html" : basename(pathname);
    const headers = { "Content-Type": TYPES[extname(name)] ?? "text/plain", "Access-Control-Allow-Origin": "*" };
    if (!pathname.startsWith("/tools/lanestep/")) return void response.writeHead(404).end();
    readFile(join(DIST, name)).then(
      (body) => response.writeHead(200, headers).end(rewrite(name, body)),
      () => response.writeHead(404).end(),
    );
  });
  return { ...host, url: `${host.url}tools/lanestep/` };
}
