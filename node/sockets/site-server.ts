import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { lookup } from "mrmime";
import { AttestlabError } from "../../common/errors.js";
import { findSiteFiles } from "../site-files.js";
import { explainSocketError, urlOf } from "./addresses.js";

/** Documents and scripts, by their path in the site, that are added to the built page or replace its own. */
export type ExtraFiles = ReadonlyMap<string, string>;

export const DEFAULT_PORT = 4173;

/** Isolation only sharpens the clock. Over plain HTTP a browser grants it to loopback alone, and elsewhere logs an error. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const LOOPBACK_HOST = /^(localhost|127\.[\d.]+|\[::1\])(:\d+)?$/i;

const HEADERS = {
  "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  "X-Content-Type-Options": "nosniff",
};

function listen(server: Server, host: string, port: number): Promise<NodeJS.ErrnoException | undefined> {
  return new Promise((resolve) => {
    server.once("error", resolve);
    server.listen(port, host, () => resolve(undefined));
  });
}

const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(?![\d.]*[1-9]))/i;

/**
 * Answers from a fixed list of files. Each is read and compressed once, when it is first asked for, which spares a
 * classroom's Wi-Fi two thirds of its load.
 */
function fileSender(extra?: ExtraFiles): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const places = findSiteFiles();
  const bodies = new Map<string, Promise<Buffer>>();

  async function load(path: string, compress: boolean): Promise<Buffer> {
    const bytes = Buffer.from(extra?.get(path) ?? (await readFile(places.get(path) as string)));
    return compress ? promisify(gzip)(bytes) : bytes;
  }

  function bodyOf(path: string, compress: boolean): Promise<Buffer> {
    const key = `${compress} ${path}`;
    const body = bodies.get(key) ?? load(path, compress);
    bodies.set(key, body);
    body.catch(() => bodies.delete(key));
    return body;
  }

  return async (request, response) => {
    const [requested = ""] = (request.url ?? "").slice(1).split("?", 1);
    const index = requested.replace(/([^/])$/, "$1/") + "index.html";
    const path = [requested, index].find((name) => places.has(name) || extra?.has(name));
    if (path === undefined) return void response.writeHead(404).end();
    const type = lookup(path) ?? "application/octet-stream";
    const compress = type !== "font/woff2" && ACCEPTS_GZIP.test(request.headers["accept-encoding"] ?? "");
    const body = await bodyOf(path, compress);
    response.writeHead(200, {
      "Content-Type": type.startsWith("text/") ? `${type}; charset=utf-8` : type,
      "Content-Length": body.length,
      ...(compress && { "Content-Encoding": "gzip" }),
      Vary: "Accept-Encoding",
      // An asset's name has the hash of its content.
      "Cache-Control": path.startsWith("assets/") ? "max-age=31536000, immutable" : "no-cache",
    });
    response.end(body);
  };
}

/** Serves the built page. With no port given it tries the usual one, and then any that is free. */
export async function serveSite(
  host: string,
  port?: number,
  extra?: ExtraFiles,
): Promise<{ server: Server; url: string }> {
  const sendFile = fileSender(extra);
  const server = createServer((request, response) => {
    const headers = { ...HEADERS, ...(LOOPBACK_HOST.test(request.headers.host ?? "") && ISOLATION) };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    sendFile(request, response).catch(() =>
      response.writeHead(500).end("This file cannot be read. If attestlab has changed, start the server again."),
    );
  });

  let error = await listen(server, host, port ?? DEFAULT_PORT);
  if (error?.code === "EADDRINUSE" && port === undefined) error = await listen(server, host, 0);
  if (error) {
    const reason = explainSocketError(error);
    throw new AttestlabError("BAD_ARGUMENT", `Cannot listen on ${host}, port ${port ?? DEFAULT_PORT}: ${reason}.`);
  }
  const { port: chosen } = server.address() as AddressInfo;
  return { server, url: urlOf(host, chosen) };
}
