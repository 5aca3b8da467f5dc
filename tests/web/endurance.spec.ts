// These read clocks and heaps, so they want an idle machine, and run only with ATTESTLAB_LONG=1.
import { button, expect, LONG, test } from "../support/page.ts";

const LONGEST_TASK_MS = 100;
/** Compiled code and the browser's own records grow a little. Keeping each run would take many times this. */
const HEAP_SLACK_BYTES = 2e6;

/** The longest task of the main thread during `work`, in its own processor time, so that other programs do not count. */
async function longestTask(page, what, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mainThreads = traceEvents.filter(({ name, args }) => name === "thread_name" && args.name === "CrRendererMain");
  const isOnMain = (event) => mainThreads.some(({ pid, tid }) => pid === event.pid && tid === event.tid);
  const tasks = traceEvents.filter((event) => event.name.endsWith("RunTask") && event.tdur && isOnMain(event));
  const longest = (key) => tasks.reduce((most, task) => Math.max(most, task[key]), 0) / 1000;
  console.log(
    `${what}: the longest of ${tasks.length} tasks took ${longest("tdur")} ms (${longest("dur")} ms by the wall clock).`,
  );
  expect(tasks.length).toBeGreaterThan(10);
  return longest("tdur");
}

if (LONG) {
  test.describe.configure({ timeout: 600_000 });
  const patiently = { timeout: 300_000 };

  test("the largest run, and opening its certificate, never hold the main thread", async ({ page, visit }) => {
    await visit("flows?targets=");
    await expect(button(page, "Add a target")).toBeVisible();
    const longest = await longestTask(page, "v-ldaa/sound", async () => {
      await visit("flows?targets=v-ldaa/sound");
      await expect(page.getByTestId("method")).toBeVisible(patiently);
      await button(page, /^certificate .* to verifier$/).click();
      await expect(page.locator(".katex").first()).toBeVisible();
      await button(page, /^Show all/)
        .last()
        .click();
      await button(page, "Who knows what").click();
      await button(page, "On a link").click();
      await expect(page.getByText("(modelled)")).toBeVisible();
    });
    expect(longest).toBeLessThan(LONGEST_TASK_MS);
  });

  test("nor does a benchmark of every scheme, or drawing its results", async ({ page, visit }) => {
    await visit("compare");
    await expect(page.locator(".chart svg")).toHaveCount(2);
    const longest = await longestTask(page, "The benchmark", async () => {
      await button(page, /^Time \d+ targets/).click();
      await expect(page.getByText("measured here")).toBeVisible(patiently);
      await expect(page.locator(".chart svg")).toHaveCount(2);
    });
    expect(longest).toBeLessThan(LONGEST_TASK_MS);
  });

  test("nor does cancelling that benchmark near its end", async ({ page, visit }) => {
    await visit("compare");
    await button(page, /^Time \d+ targets/).click();
    await expect.poll(() => page.locator("progress").evaluate(({ value }) => value), patiently).toBeGreaterThan(0.8);
    // A query by role runs on the main thread too, and would be the longest task.
    const cancel = await button(page, "Cancel").elementHandle();
    const longest = await longestTask(page, "The cancellation", async () => {
      await cancel.click();
      await expect(page.locator("li", { hasText: "interrupted" }).first()).toBeVisible();
    });
    expect(longest).toBeLessThan(LONGEST_TASK_MS);
  });

  test("after 200 runs and cancellations, workers and memory are back where they were", async ({ page, visit }) => {
    const tools = await page.context().newCDPSession(page);
    async function cycles(first, count) {
      for (let seed = first; seed < first + count; seed++) {
        // A new seed cancels whatever is under way: the odd runs, and the benchmark after the even ones.
        await visit(`flows?targets=stern,glp&seed=${seed}&message=${seed}&step=5`);
        if (seed % 2 === 0) await expect(page.getByTestId("fingerprint")).toHaveCount(2);
      }
      await visit("flows?targets=");
      await expect.poll(() => page.workers().length).toBe(0);
      for (let passes = 0; passes < 3; passes++) await tools.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await tools.send("Runtime.getHeapUsage");
      const { nodes, jsEventListeners } = await tools.send("Memory.getDOMCounters");
      return { bytes: usedSize + backingStorageSize, nodes, jsEventListeners };
    }
    const before = await cycles(0, 40); // fills the page's memory of recent runs
    const after = await cycles(40, 200);
    console.log("Before and after 200 runs:", before, after);
    expect(after.bytes - before.bytes).toBeLessThan(HEAP_SLACK_BYTES);
    expect(after.nodes).toBeLessThan(before.nodes + 200);
    expect(after.jsEventListeners).toBeLessThan(before.jsEventListeners + 50);
  });
}
