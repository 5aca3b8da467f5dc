import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { AttestlabError } from "../../common/errors.js";
import { explainSocketError, urlOf } from "./addresses.js";

/** Finds the folder of the built page. */
export function findSite(): string {
  const site = fileURLToPath(new URL("../../site", import.meta.url));
  if (!existsSync(site)) throw new AttestlabError("LOAD_FAILED", "The page is not built. Run npm run build first.");
  return site;
}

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

/** sirv pipes a file into the response, and neither closes it for a client that has left nor hears of its errors. */
function watchDownload(request: IncomingMessage, response: ServerResponse): void {
  response.once("pipe", (file: Readable) => {
    file.once("error", () => response.destroy());
    // A response that still waits behind another on its connection is never closed, but its request is.
    request.once("close", () => file.destroy());
  });
}

/** Serves the built page. With no port given it tries the usual one, and then any that is free. */
export async function serveSite(
  host: string,
  port?: number,
  extra?: ExtraFiles,
): Promise<{ server: Server; url: string }> {
  // Without `dev`, sirv lists the folder once and serves those files only.
  const serveFile = sirv(findSite(), { etag: true, gzip: true });
  const download = (request: IncomingMessage, response: ServerResponse): void => {
    watchDownload(request, response);
    try {
      serveFile(request, response);
    } catch {
      response.destroy(); // sirv throws for a range that ends before it starts.
    }
  };
  const server = createServer((request, response) => {
    const headers = { ...HEADERS, ...(LOOPBACK_HOST.test(request.headers.host ?? "") && ISOLATION) };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const [requested = ""] = (request.url ?? "").slice(1).split("?", 1);
    const path = requested.replace(/(^|\/)$/, "$1index.html");
    const text = extra?.get(path);
    if (text === undefined) return download(request, response);
    const type = path.endsWith(".html") ? "text/html" : "text/javascript";
    response.writeHead(200, { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-cache" }).end(text);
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
