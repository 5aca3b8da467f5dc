// The four commands of W3C WebDriver that a benchmark needs. A Grid, a device cloud and a bare driver all take them.
import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import { json } from "node:stream/consumers";
import { onAbort } from "../../common/abort.js";
import { messageOf, refuseArgument } from "../../common/errors.js";
import { briefly, browserFailure, type DrivenBrowser, type Launching } from "./driven.js";

export type Capabilities = Record<string, unknown>;

/** A server gives up on its queue or on a page after five minutes. We wait longer, so that its own reason arrives. */
const OPENING_TIMEOUT_MS = 30 * 60_000;
const COMMAND_TIMEOUT_MS = 6 * 60_000;
const CLOSING_TIMEOUT_MS = 20_000;

/** A session that opens this soon after an interruption is still closed, so that it does not block its machine. */
const LATE_SESSION_MS = 3000;

export interface Endpoint {
  /** The URL lacks the user's name and key, so that it can be shown. */
  url: string;
  authorization?: string | undefined;
}

function decodeLeniently(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The error does not repeat the text, which may hold a key. */
export function parseEndpoint(text: string): Endpoint {
  const trimmed = text.trim();
  const whole = trimmed.includes("://") ? trimmed : `http://${trimmed}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    refuseArgument("A WebDriver server's address looks like http://127.0.0.1:4444.");
  }
  const account = `${decodeLeniently(url.username)}:${decodeLeniently(url.password)}`;
  return {
    url: url.origin + url.pathname.replace(/\/$/, ""),
    authorization: account === ":" ? undefined : `Basic ${Buffer.from(account).toString("base64")}`,
  };
}

function describeRefusal(status: number, value: unknown): string {
  const { message, error } = (value ?? {}) as { message?: unknown; error?: unknown };
  if (typeof error === "string")
    return `answered: ${briefly(typeof message === "string" && message ? message : error)}`;
  if (status === 401 || status === 403) return `wants a valid account (${status}). Give it as https://USER:KEY@HOST`;
  return `does not answer as WebDriver does (status ${status}). Its address may need /wd/hub at the end`;
}

interface Command {
  method: "GET" | "POST" | "DELETE";
  path: string;
  body?: object;
  timeoutMs?: number;
  signal?: AbortSignal | undefined;
}

interface Answer {
  status: number;
  value: unknown;
}

/** This avoids fetch, which cannot wait over five minutes. It follows no redirect, since capabilities may hold a key. */
async function exchange({ url, authorization }: Endpoint, command: Command): Promise<Answer> {
  const { method, path, body, signal, timeoutMs = COMMAND_TIMEOUT_MS } = command;
  const headers = {
    "content-type": "application/json; charset=utf-8",
    "user-agent": "attestlab",
    ...(authorization && { authorization }),
  };
  // Each command has its own connection, since a server may close an idle one just as it is used again.
  const request = (url.startsWith("https:") ? https : http).request(url + path, {
    method,
    headers,
    signal,
    agent: false,
  });
  const timer = setTimeout(() => request.destroy(new Error(`it gave no answer in ${timeoutMs / 1000} s`)), timeoutMs);
  const failed = new Promise<never>((_, reject) => request.on("error", reject));
  async function read(): Promise<Answer> {
    const [response] = (await once(request.end(body && JSON.stringify(body)), "response")) as [http.IncomingMessage];
    const answer = (await json(response).catch(() => undefined)) as { value?: unknown } | null | undefined;
    return { status: response.statusCode ?? 0, value: answer?.value };
  }
  return Promise.race([failed, read()]).finally(() => clearTimeout(timer));
}

export async function send(endpoint: Endpoint, command: Command): Promise<unknown> {
  const { status, value } = await exchange(endpoint, command).catch((cause: NodeJS.ErrnoException) => {
    // If each address of a name refuses, the error has only a code.
    const reason = briefly(messageOf(cause)) || cause.code;
    throw browserFailure(`Cannot reach the WebDriver server at ${endpoint.url}: ${reason}.`, cause);
  });
  if (status >= 200 && status < 300 && value !== undefined) return value;
  throw browserFailure(`The WebDriver server at ${endpoint.url} ${describeRefusal(status, value)}.`);
}

async function requestSession(endpoint: Endpoint, capabilities: object, launching: Launching): Promise<unknown> {
  const { signal, timeoutMs = OPENING_TIMEOUT_MS } = launching;
  signal?.throwIfAborted();
  const leaving = new AbortController();
  const stopWatching = onAbort(signal, () => setTimeout(() => leaving.abort(), LATE_SESSION_MS).unref());
  const command = { path: "/session", body: { capabilities }, timeoutMs, signal: leaving.signal };
  return send(endpoint, { method: "POST", ...command }).finally(stopWatching);
}

function textOf(capabilities: Capabilities, ...names: string[]): string {
  const values = names.map((name) => capabilities[name] ?? capabilities[`appium:${name}`]);
  return values.filter((value) => typeof value === "string" && value !== "").join(" ");
}

/** The server takes the first of `choices` that it can meet. */
export async function openSession(
  endpoint: Endpoint,
  choices: Capabilities[],
  launching: Launching = {},
): Promise<DrivenBrowser> {
  const request = choices.length === 1 ? { alwaysMatch: choices[0] } : { firstMatch: choices };
  const session = await requestSession(endpoint, request, launching);
  const { sessionId, capabilities } = (session ?? {}) as { sessionId?: unknown; capabilities?: Capabilities | null };
  if (typeof sessionId !== "string") throw browserFailure(`The WebDriver server at ${endpoint.url} opened no session.`);
  const base = `/session/${encodeURIComponent(sessionId)}`;
  const post = (path: string, body: object, signal?: AbortSignal): Promise<unknown> =>
    send(endpoint, { method: "POST", path: base + path, body, signal });
  return {
    name: textOf(capabilities ?? {}, "browserName", "browserVersion") || "an unnamed browser",
    driver: "WebDriver",
    platform: textOf(capabilities ?? {}, "platformName", "platformVersion", "deviceName") || undefined,
    open: async (url) => void (await post("/url", { url }, launching.signal)),
    evaluate: (expression) => post("/execute/sync", { script: `return (${expression});`, args: [] }),
    async close() {
      await send(endpoint, { method: "DELETE", path: base, timeoutMs: CLOSING_TIMEOUT_MS }).catch(() => undefined);
    },
  };
}
