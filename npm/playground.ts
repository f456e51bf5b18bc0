#!/usr/bin/env node
// `lanestep-playground [PORT]`: serves the package's site on loopback.

import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const SITE = new URL("../dist/", import.meta.url);
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const port = Number(process.argv[2] ?? 8080);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  console.error("usage: lanestep-playground [PORT]");
  process.exit(2);
}

const files = new Map<string, Buffer>();
for (const name of await readdir(SITE)) files.set(`/${name}`, await readFile(new URL(name, SITE)));

const server = createServer((request, response) => {
  const path = (request.url ?? "").replace(/\?.*/, "").replace(/^\/$/, "/index.html");
  const body = files.get(path);
  response.writeHead(body ? 200 : 404, { "Content-Type": (body && TYPES[extname(path)]) ?? "text/plain" });
  response.end(body ?? "Not found");
});
server.on("error", (error) => {
  console.error(`cannot listen on port ${port}: ${error.message}`);
  process.exitCode = 2;
});
server.listen(port, "127.0.0.1", () => {
  console.log(`The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}/ (Ctrl-C stops it)`);
});
