// The course as a class meets it: on a phone's screen, over plain HTTP, with no other server.
import { button, downloaded, PHONE, test as base } from "./page.ts";

export const test = base.extend({
  viewport: PHONE,
  // Without HTTPS the browser remarks that it ignores the header for isolation.
  expected: [/Cross-Origin-Opener-Policy/, { option: true }],
  open: ({ visit, site }, use) => use((path) => visit(`learn${path}`, site.replace("127.0.0.1", "classroom.test"))),
});

export const exerciseOf = (page, id) => page.locator(`[data-exercise="${id}"]`);

export async function answer(exercise, text) {
  const option = exercise.locator(`input[type=radio][value="${text}"]`);
  await exercise.waitFor();
  await ((await option.count()) > 0 ? option.check() : exercise.getByRole("textbox").fill(text));
  await exercise.getByRole("button", { name: "Check" }).click();
}

export const fileOf = (name, content) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(content)),
});

export const exported = async (page) => JSON.parse((await downloaded(page, () => button(page, "Export").click())).text);
