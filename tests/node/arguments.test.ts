/** @module-tag full */
// What every command does with its arguments: secrets, repeated flags, standard streams and the endings of names.
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseResults } from "attestlab";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createProgram } from "../../dist/node/cli/main.js";
import { scratchFolder } from "../support/child.ts";
import { shellIn } from "../support/shell.ts";

const folder = scratchFolder();
afterAll(folder.remove);
const at = (name: string): string => join(folder.path, name);
const read = (name: string): string => readFileSync(at(name), "utf8");
const sh = shellIn(folder.path);

beforeAll(async () => {
  writeFileSync(at("f"), "hello");
  mkdirSync(at("folder"));
  const list = { format: "attestlab-revocations/1", entries: [{ kind: "key", parts: ["5ec2e7".repeat(10)] }] };
  writeFileSync(at("leak.json"), JSON.stringify(list, undefined, 2));
  const made = await sh(
    "attestlab keygen stern-sig --out k && attestlab init schnorr --as card --state state && " +
      "attestlab sign f --key k.key && attestlab bench schnorr --seconds 0.01 --out r.json",
  );
  expect(made.status, made.stderr).toBe(0);
});

describe("a secret in place of a name is never echoed", () => {
  test.each([
    ['sign f --key "$(cat k.key)"', "a secret key"],
    ['sign f --key="$(cat k.key)"', "a secret key"],
    ["sign f --key $(cat k.key)", "a secret key"],
    ['sign f --key "$(base64 < k.key)"', "a secret key"],
    ['sign f --key "$(sed -n 7p k.key)"', "a secret key"],
    ['sign f "$(cat k.key)"', "a secret key"],
    ['"$(cat k.key)"', "a secret key"],
    ['run "$(cat k.key)"', "a secret key"],
    ['bench --seconds "$(cat k.key)"', "a secret key"],
    ['members --state "$(cat state)"', "a party's state"],
    ['revoke "$(cat leak.json)" --state state', "a revocation list"],
    ["admit $(cat leak.json) --state state", "a revocation list"],
  ])("attestlab %s", async (line, noun) => {
    const { status, stdout, stderr } = await sh(`attestlab ${line}`);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(
      new RegExp(`^error: [\\w -]{1,30} is the content of ${noun}, and is not shown. Give the name of its file.\\n$`),
    );
  });

  test("but any text may be a message", async () => {
    expect(await sh('attestlab run stern-sig/toy --message "$(cat leak.json)"')).toMatchObject({ status: 0 });
  });
});

describe("an output that is an open stream", () => {
  test.each(["/dev/stdout >> log", "- >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "link-to-stdout >> log"])(
    "report --out %s adds to the log",
    async (rest) => {
      if (rest.startsWith("link")) symlinkSync("/dev/stdout", at("link-to-stdout"));
      expect(await sh(`echo before > log; attestlab report r.json --out ${rest}`)).toMatchObject({ status: 0 });
      expect(read("log")).toMatch(/^before\n[^]*schnorr/);
    },
  );

  test.each([
    ["bench schnorr --seconds 0.01", "attestlab-results/1"],
    ["bench schnorr --seconds 0.01 --json", "attestlab-results/1"],
    ["papers daa --quoted --json", "attestlab-papers/1"],
    ["init schnorr --as card --state state", "attestlab-party-key/1"],
    ["init schnorr --as card --state state --json", "attestlab-party-key/1"],
  ])("%s --out - prints the file and nothing else", async (line, format) => {
    const { status, stdout } = await sh(`attestlab ${line} --out -`);
    expect([status, JSON.parse(stdout).format, existsSync(at("-"))]).toEqual([0, format, false]);
  });

  test("bench then prints its table on standard error", async () => {
    const { stdout, stderr } = await sh("attestlab bench schnorr --seconds 0.01 --out /dev/stdout");
    expect([parseResults(stdout).complete, stderr]).toEqual([true, expect.stringContaining("identify")]);
  });

  test("keygen prints both keys, and sign only the signature", async () => {
    const ended = await sh(
      "attestlab keygen stern-sig --out - > pair && attestlab sign f --key pair --out /dev/stdout > sig && " +
        "attestlab verify f --pub pair --sig sig",
    );
    expect(ended.status, ended.stderr).toBe(0);
    expect(read("sig")).toMatch(/^-----BEGIN[^]*SIGNATURE-----\n$/);
  });
});

describe("standard input", () => {
  test.each([
    "sign - --key k.key --out none.sig",
    "verify - --pub k.pub --sig f.sig",
    "sign f --key - --out none.sig",
    "report -",
    "trust - --state state",
  ])("that is a folder is refused by %s", async (line) => {
    const ended = await sh(`attestlab ${line} < folder`);
    expect(ended).toMatchObject({ status: 2, stderr: "error: Cannot read standard input: it is a folder.\n" });
    expect(existsSync(at("none.sig"))).toBe(false);
  });

  test("cannot be two files", async () => {
    const { status, stderr } = await sh("attestlab compare - - < r.json");
    expect([status, stderr]).toEqual([2, expect.stringContaining("only one of the files can be standard input")]);
  });

  test("is not replaced by the output", async () => {
    const { status } = await sh("cp f g; attestlab sign - --key k.key --out g < g");
    expect([status, read("g")]).toEqual([2, "hello"]);
  });
});

describe("a flag that is given twice", () => {
  const VALUES = {
    "--apdu": ["short", "extended"],
    "--browser": ["firefox", "webkit"],
    "--format": ["terminal", "svg", "csv"],
    "--gate": ["bytes", "time"],
    "--origin": ["http://127.0.0.1:1", "http://127.0.0.1:2"],
    "--page-url": ["http://127.0.0.1:1", "http://127.0.0.1:2"],
    "--plot": ["time", "size"],
    "--tables": ["time", "size"],
    "--width": ["84mm", "122mm"],
  };

  /** What the command makes of the values, or the message of its refusal. */
  async function parse(name: string, flag: string, values: string[]): Promise<{ kept?: string; refusal?: string }> {
    const { commands } = await createProgram(new AbortController().signal, name);
    const command = commands.find((own) => own.name() === name).configureOutput({ writeErr() {} });
    try {
      command.parseOptions(values.flatMap((value) => [flag, value]));
      return { kept: JSON.stringify(command.opts()) };
    } catch (error) {
      return { refusal: error.message };
    }
  }

  test("keeps both values or is refused, for every flag of every command", async () => {
    const { commands } = await createProgram(new AbortController().signal);
    const faults = [];
    for (const command of commands) {
      for (const { long } of command.options.filter(({ required, optional }) => required || optional)) {
        const values = [];
        for (const value of VALUES[long] ?? ["11", "22"]) {
          if ((await parse(command.name(), long, [value])).kept) values.push(value);
        }
        expect(values.length, `${long} needs two values in this test`).toBeGreaterThan(1);
        const { kept, refusal } = await parse(command.name(), long, values.slice(0, 2));
        const isSound = refusal?.includes(`${long} is given twice`) ?? values.every((value) => kept.includes(value));
        if (!isSound) faults.push(`${command.name()} ${long}`);
      }
    }
    expect(faults).toEqual([]);
  });

  test("may repeat its value, or gather values that overlap", async () => {
    expect((await parse("bench", "--seconds", ["2", "2s"])).kept).toContain('"seconds":2');
    expect((await parse("browsers", "--browser", ["webkit", "webkit,firefox"])).kept).toContain('["webkit","firefox"]');
    expect((await parse("play", "--as", ["tpm", "host"])).kept).toContain("tpm,host");
  });
});

describe("the ending of an output's name", () => {
  test.each([
    ["report r.json --plot size", "x.pdf"],
    ["report r.json --format svg", "x.PNG"],
    ["compare r.json r.json", "x.xlsx"],
    ["papers daa --quoted", "x.svg"],
    ["run schnorr --format tikz", "x.pdf"],
    ["bench schnorr --seconds 0.01", "x.svg"],
    ["sign f --key k.key", "x.pdf"],
  ])("is refused where %s cannot write %s", async (line, name) => {
    const { status, stderr } = await sh(`attestlab ${line} --out ${name}`);
    expect([status, existsSync(at(name))]).toEqual([2, false]);
    expect(stderr).toContain(`Cannot write "${name}": its name promises ${name.slice(2).toUpperCase()}`);
  });

  test.each(["compare r.json r.json", "papers daa --quoted"])("picks JSON in %s", async (line) => {
    await sh(`attestlab ${line} --out picked.json`);
    expect(JSON.parse(read("picked.json"))).toBeTypeOf("object");
  });

  test("may name no format", async () => {
    await sh("attestlab report r.json --out run.log");
    expect(read("run.log")).toContain("schnorr");
  });
});
