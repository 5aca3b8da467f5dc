// The manual's shell examples. Its JavaScript is run by tests/package/install.test.ts.
import { describe, expect, onTestFinished, test } from "vitest";
import { createProgram } from "../../dist/node/cli/main.js";
import { findProgram } from "../../scripts/lib/process.mjs";
import { LONG } from "../support/builds.ts";
import { scratchFolder, startCli } from "../support/child.ts";
import { commandsOf, PAGES, wordsOf } from "../support/manual.ts";
import { MY_SCHNORR, writeInto } from "../support/plugins.ts";

/** A plain word, or double quotes around what none of bash, zsh and PowerShell expands there. */
const WORD = /(?:[\w./:+-][\w./:+=@-]*|"[^"$`\\!]*")/.source;
const READ_ALIKE = new RegExp(`^(?:npm|npx|node)(?: ${WORD})+$`);

/** PowerShell takes a bare -- for itself. */
const isPortable = (command) => READ_ALIKE.test(command) && !wordsOf(command).includes("--");

const argumentsOf = (page) =>
  commandsOf(page)
    .filter((command) => command.startsWith("npx attestlab "))
    .map((command) => wordsOf(command).slice(2));

test.each([
  "npx attestlab play stern --as tpm,host",
  "npx attestlab list stern*",
  "npx attestlab list # a comment",
  'npx attestlab run stern --seed "$HOME"',
  "npx attestlab list \\",
  "npm run attestlab -- list",
  "CI=true npm test",
])("%s is not read alike by every shell", (command) => expect(isPortable(command)).toBe(false));

test.each(PAGES)("every shell reads the examples of %s alike, and the command line takes their flags", async (page) => {
  expect(commandsOf(page).filter((command) => !isPortable(command))).toEqual([]);
  for (const args of argumentsOf(page)) {
    const program = await createProgram(new AbortController().signal, args[0]);
    for (const command of program.commands) command.action(() => undefined);
    await program.parseAsync(args, { from: "user" });
  }
});

const TIMING = ["bench", "browsers", "papers", "fit"];
/** Their status 1 is an answer, which may depend on the machine. */
const MAY_SAY_NO = ["fit", "compare", "link"];
const needsMoreThanThisMachine = (args) =>
  args.includes("--webdriver") || args.some((word) => word.startsWith("/dev/"));

/** Types a page's commands in one folder. Benchmarks are short, and servers take a free port on loopback. */
class Terminal {
  #folder = scratchFolder();
  #ports = new Map();
  #oneRunListeners = [];

  constructor() {
    onTestFinished(this.#folder.remove);
    writeInto(this.#folder.path, "my-schnorr.ts", MY_SCHNORR);
    writeInto(this.#folder.path, "report.pdf", "a file to sign");
  }

  async type(args) {
    if (args[0] === "serve") {
      const onLoopback = [...args.filter((word) => word !== "--host"), "--port", "0"];
      return this.#start(onLoopback).prints("stdout", /attestlab is at/);
    }
    if (args.includes("--listen")) return this.#listen(args);
    const brief = TIMING.includes(args[0]) && !args.includes("--seconds") ? ["--seconds", "0.01"] : [];
    const moved = args.map((word, at) => (args[at - 1] === "--connect" ? this.#ports.get(word) : word));
    const { status, stderr } = await this.#start([...moved, ...brief]).ended;
    expect(MAY_SAY_NO.includes(args[0]) ? [0, 1] : [0], `${args.join(" ")}\n${stderr}`).toContain(status);
  }

  async expectListenersToAccept() {
    for (const { ended } of this.#oneRunListeners) expect(await ended).toMatchObject({ status: 0 });
  }

  async #listen(args) {
    const at = args.indexOf("--listen") + 1;
    const listener = this.#start(args.with(at, "0"));
    const line = await listener.prints("stderr", /Listening on \S+(?= )/);
    this.#ports.set(args[at], line.split(":").at(-1));
    if (!args.includes("--serve")) this.#oneRunListeners.push(listener);
  }

  #start(args) {
    const started = startCli(args, { cwd: this.#folder.path, timeout: 1_500_000 });
    onTestFinished(() => void started.child.kill("SIGKILL"));
    return started;
  }
}

describe.runIf(LONG)("the commands run, in order", () => {
  const pages = PAGES.filter((page) => argumentsOf(page).length > 0);

  test.for(pages)("%s", { timeout: 3_000_000 }, async (page, { skip }) => {
    const typed = argumentsOf(page).filter((args) => !needsMoreThanThisMachine(args));
    skip(typed.flat().includes("swtpm") && !findProgram("swtpm"), "swtpm is not installed");
    skip(typed.flat().includes("--roots"), "it needs a TPM with a certificate, as tests/play/boot-state.test.ts has");
    const terminal = new Terminal();
    for (const args of typed) await terminal.type(args);
    await terminal.expectListenersToAccept();
  });
});
