// The page's server outlives clients that leave, and requests that make no sense.
import { once } from "node:events";
import { existsSync, readdirSync, readlinkSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { startCli } from "../support/child.ts";

async function serve(): Promise<{ url: string; pid: number; port: number }> {
  const { child, prints } = startCli(["serve", "--port", "0"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const url = await prints("stdout", /http:\S+/);
  return { url, pid: child.pid, port: Number(new URL(url).port) };
}

function openSiteFiles(pid: number): string[] {
  const folder = `/proc/${pid}/fd`;
  const names = readdirSync(folder).map((descriptor) => readlinkSync(join(folder, descriptor)));
  return names.filter((name) => name.startsWith(fromRoot("dist")));
}

test.runIf(existsSync("/proc/self/fd")).each([1, 3])(
  "cancelled downloads leave no file open, with %i on each connection",
  async (count) => {
    const assets = fromRoot("dist/site/assets");
    const [largest] = readdirSync(assets).sort(
      (a, b) => statSync(join(assets, b)).size - statSync(join(assets, a)).size,
    );
    const { url, pid, port } = await serve();
    for (let client = 0; client < 20; client++) {
      const socket = connect(port, "127.0.0.1");
      socket.write(`GET /assets/${largest} HTTP/1.1\r\nHost: localhost\r\n\r\n`.repeat(count));
      await once(socket, "data");
      socket.resetAndDestroy();
    }
    await expect.poll(() => openSiteFiles(pid), { timeout: 20_000 }).toEqual([]);
    const whole = await (await fetch(`${url}assets/${largest}`)).arrayBuffer();
    expect(whole.byteLength).toBe(statSync(join(assets, largest)).size);
  },
);

test("a range that ends before it starts is passed over, like any other", async () => {
  const { url } = await serve();
  const response = await fetch(url, { headers: { range: "bytes=10-5" } });
  expect([response.status, await response.text()]).toEqual([200, await (await fetch(url)).text()]);
});
