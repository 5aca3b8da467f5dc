// The four commands of W3C WebDriver that a benchmark needs. A Grid, a device cloud and a bare driver all take them.
import { messageOf, refuseArgument } from "../../common/errors.js";
import { briefly, browserFailure, type DrivenBrowser } from "./driven.js";

export type Capabilities = Record<string, unknown>;

/** A Grid queues a request for five minutes, and a cloud may have a phone to start. */
const COMMAND_TIMEOUT_MS = 300_000;
const CLOSING_TIMEOUT_MS = 20_000;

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
}

export async function send({ url, authorization }: Endpoint, command: Command): Promise<unknown> {
  const { method, path, body, timeoutMs = COMMAND_TIMEOUT_MS } = command;
  const response = await fetch(url + path, {
    method,
    headers: { "content-type": "application/json; charset=utf-8", ...(authorization && { authorization }) },
    body: body && JSON.stringify(body),
    // Capabilities may hold a key, so they go only where they were sent.
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  }).catch((cause: Error) => {
    const reason = briefly(messageOf(cause.cause ?? cause));
    throw browserFailure(`Cannot reach the WebDriver server at ${url}: ${reason}.`, cause);
  });
  const answer = (await response.json().catch(() => undefined)) as { value?: unknown } | null | undefined;
  if (response.ok && answer?.value !== undefined) return answer.value;
  throw browserFailure(`The WebDriver server at ${url} ${describeRefusal(response.status, answer?.value)}.`);
}

function textOf(capabilities: Capabilities, ...names: string[]): string {
  const values = names.map((name) => capabilities[name] ?? capabilities[`appium:${name}`]);
  return values.filter((value) => typeof value === "string" && value !== "").join(" ");
}

/** The server takes the first of `choices` that it can meet. */
export async function openSession(endpoint: Endpoint, choices: Capabilities[]): Promise<DrivenBrowser> {
  const request = choices.length === 1 ? { alwaysMatch: choices[0] } : { firstMatch: choices };
  const session = await send(endpoint, { method: "POST", path: "/session", body: { capabilities: request } });
  const { sessionId, capabilities } = (session ?? {}) as { sessionId?: unknown; capabilities?: Capabilities | null };
  if (typeof sessionId !== "string") throw browserFailure(`The WebDriver server at ${endpoint.url} opened no session.`);
  const base = `/session/${encodeURIComponent(sessionId)}`;
  const post = (path: string, body: object): Promise<unknown> =>
    send(endpoint, { method: "POST", path: base + path, body });
  return {
    name: textOf(capabilities ?? {}, "browserName", "browserVersion") || "an unnamed browser",
    driver: "WebDriver",
    platform: textOf(capabilities ?? {}, "platformName", "platformVersion", "deviceName") || undefined,
    open: async (url) => void (await post("/url", { url })),
    evaluate: (expression) => post("/execute/sync", { script: `return (${expression});`, args: [] }),
    async close() {
      await send(endpoint, { method: "DELETE", path: base, timeoutMs: CLOSING_TIMEOUT_MS }).catch(() => undefined);
    },
  };
}
