// Each route takes a request's bytes, and gives bytes or a verdict. Put TLS in front of this before it leaves loopback.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { MOST_MESSAGE_BYTES } from "attestlab/service";

/** @type {(routes: Map<string, (body: Uint8Array) => Promise<Uint8Array | { accepted: boolean }>>) => void} */
export function serve(routes) {
  const server = createServer(async (request, response) => {
    const route = request.method === "POST" && routes.get(request.url ?? "");
    if (!route) return response.writeHead(404).end();
    if (!(Number(request.headers["content-length"]) <= MOST_MESSAGE_BYTES)) return response.writeHead(413).end();
    try {
      const result = await route(await buffer(request));
      if (result instanceof Uint8Array) response.end(result);
      else response.writeHead(result.accepted ? 200 : 403).end(JSON.stringify(result));
    } catch (error) {
      console.error(error);
      response.writeHead(500).end();
    }
  });
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
}
