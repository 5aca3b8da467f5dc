import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { encode } from "uqr";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { reachAt } from "../../dist/node/sockets/addresses.js";
import { findSiteFiles } from "../../dist/node/site-files.js";
import { serveSite } from "../../dist/node/sockets/site-server.js";
import { buildSite } from "../../scripts/lib/build.mjs";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { cli, scratchFolder, startCli } from "../support/child.ts";

beforeAll(buildSite);

test("a server on every address is reached at the machine's own, a real network first", () => {
  const card = (address, more) => ({ address, family: "IPv4", internal: false, ...more });
  const interfaces = {
    lo: [card("127.0.0.1", { internal: true })],
    docker0: [card("198.51.100.1")],
    wlan0: [card("2001:db8::7", { family: "IPv6" }), card("192.0.2.7")],
  };
  expect(reachAt("0.0.0.0", 80, interfaces)).toEqual({
    url: "http://127.0.0.1:80/",
    networkUrls: ["http://192.0.2.7:80/", "http://198.51.100.1:80/"],
  });
  expect(reachAt("2001:db8::7", 80, interfaces).networkUrls).toEqual(["http://[2001:db8::7]:80/"]);
  expect(reachAt("localhost", 80, interfaces).networkUrls).toEqual([]);
});

test("serve --host prints a QR code of its address, light on dark with a quiet border", async () => {
  const server = startCli(["serve", "--host", "127.0.0.1", "--port", "0"]);
  onTestFinished(() => server.child.kill());
  const output = await server.prints("stdout", /[^]*Ctrl-C/);
  const lines = output.split("\n").filter((line) => line.includes("█"));
  const dark = lines.flatMap((line) => ["▄ ", "▀ "].map((blocks) => [...line].map((block) => blocks.includes(block))));
  const { data } = encode(/http\S+/.exec(output)[0], { border: 3 });
  expect(dark.slice(0, data.length - 1)).toEqual(data.slice(0, -1));
  expect(output).toContain("Only this machine");
});

async function startServer() {
  const { server, url } = await serveSite("127.0.0.1", 0);
  onTestFinished(() => server.close().closeAllConnections());
  return async (path, headers = {}) => {
    const response = await new Promise((resolve) => get(url + path, { headers }, resolve));
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  };
}

test("the library's module is sent under the page's name, compressed only for a client that takes gzip", async () => {
  const request = await startServer();
  const path = [...findSiteFiles().keys()].find((name) => name.startsWith("assets/stern.simd-"));
  const module = readFileSync(fromRoot("wasm/prebuilt/stern.simd.wasm"));
  for (const encodings of ["gzip", "br, GZIP;q=0.5"]) {
    const { headers, body } = await request(path, { "accept-encoding": encodings });
    expect(headers).toMatchObject({ "content-encoding": "gzip", "content-length": `${body.length}` });
    expect(gunzipSync(body).equals(module)).toBe(true);
  }
  for (const encodings of ["identity", "br, gzip;q=0", "gzip; q=0.0, br"]) {
    const { headers, body } = await request(path, { "accept-encoding": encodings });
    expect([headers["content-type"], headers["content-encoding"]]).toEqual(["application/wasm", undefined]);
    expect(body.equals(module)).toBe(true);
  }
});

test("a browser may keep an asset, and asks again for a document", async () => {
  const request = await startServer();
  const asset = [...findSiteFiles().keys()].find((name) => name.startsWith("assets/"));
  expect((await request(asset)).headers["cache-control"]).toContain("immutable");
  for (const path of ["", "?seed=1", "harness", "harness/"]) {
    const headers = { "content-type": "text/html; charset=utf-8", "cache-control": "no-cache" };
    expect(await request(path)).toMatchObject({ status: 200, headers });
  }
  for (const path of ["prebuilt.json", "assets/", "assets/stern.simd.wasm"])
    expect((await request(path)).status).toBe(404);
});

test("export-site keeps what is in the folder, and refuses to replace another site", async () => {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  const index = join(path, "index.html");
  writeFileSync(index, "my own page");
  expect(await cli("export-site", path)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another "index.html"'),
  });
  expect([readdirSync(path), readFileSync(index, "utf8")]).toEqual([["index.html"], "my own page"]);
  expect(await cli("export-site", index)).toMatchObject({ status: 2, stderr: expect.stringContaining("not a folder") });

  const site = join(path, "new", "site");
  expect(await cli("export-site", site)).toMatchObject({ status: 0 });
  writeFileSync(join(site, "CNAME"), "kept");
  writeFileSync(join(site, "icon.svg"), "from an older version");
  expect(await cli("export-site", site)).toMatchObject({ status: 0 });
  expect([existsSync(join(site, "CNAME")), readFileSync(join(site, "icon.svg"), "utf8")]).toEqual([
    true,
    expect.stringContaining("<svg"),
  ]);
});
