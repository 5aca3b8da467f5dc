// Every call into a plug-in's code goes through this thread's host, which can tell that code from ours.
import type { Plugin } from "../../shared/script/plugin.js";
import type { ScriptRole } from "../../shared/script/role.js";

export interface PluginHost {
  /** Runs a piece of a plug-in's code. */
  enter<T>(code: () => T): T;
  /** Settles as a plug-in's promise does, or rejects with the reason for giving it up. */
  wait<T>(work: Promise<T>): Promise<T>;
}

/** A thread that attestlab did not start belongs to somebody else's program, so nothing is changed in it. */
let host: PluginHost = { enter: (code) => code(), wait: (work) => work };

export function setPluginHost(own: PluginHost): void {
  host = own;
}

export function callPlugin<T>(code: () => T | Promise<T>): Promise<T> {
  return host.wait(host.enter(async () => code()));
}

/** Anything but a function is returned as it is. */
function entering<Value>(value: Value, owner: object): Value {
  if (typeof value !== "function") return value;
  return ((...inputs: unknown[]) => host.enter((): unknown => value.apply(owner, inputs))) as Value;
}

function hostedRole(role: ScriptRole): ScriptRole {
  if (typeof role !== "object" || role === null) return role; // the engine says what is wrong with it
  // A proxy of the role itself could not replace the steps of a frozen one.
  return new Proxy(Object.create(role) as ScriptRole, {
    get: (_, key) => entering<unknown>(Reflect.get(role, key), role),
  });
}

/** Returns the same plug-in, with each of its functions called through the host. */
export function hosted(plugin: Plugin): Plugin {
  const { oddsOfOneRound, traits, facts, strength, exemptions = [] } = plugin;
  const roles = Object.entries(plugin.roles).map(([name, make]): [string, typeof make] => [
    name,
    (tools) => hostedRole(host.enter(() => make(tools))),
  ]);
  return {
    ...plugin,
    ...(oddsOfOneRound && { oddsOfOneRound: entering(oddsOfOneRound, plugin) }),
    ...(traits && { traits: entering(traits, plugin) }),
    ...(facts && { facts: entering(facts, plugin) }),
    ...(strength && { strength: entering(strength, plugin) }),
    prepare: (...inputs) => callPlugin(() => plugin.prepare?.(...inputs)),
    roles: Object.fromEntries(roles),
    phases: plugin.phases.map((phase) => ({ ...phase, flow: (...inputs) => callPlugin(() => phase.flow(...inputs)) })),
    exemptions: exemptions.map((exemption) => ({
      ...exemption,
      applies: (...inputs) => host.enter(() => exemption.applies(...inputs)),
    })),
  };
}
