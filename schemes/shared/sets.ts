// A scheme states each set once, with its module, its strength and its weakness. Its binding follows from that table.
import type { Binding, Choice } from "../../wasm/bindings/binding.js";
import type { ModuleFiles } from "../../wasm/bindings/loader.js";
import type { Strength } from "./definition.js";
import { rate, strongestOf, type Evidence } from "./strength.js";

export interface ParameterSet<SetName extends string = string> extends Evidence {
  name: SetName;
  files: ModuleFiles;
  /** The roles are created with these, and with 0 or 1 for each option. */
  params?: Record<string, string | number>;
}

export interface RatedBinding<SetName extends string, Option extends string> extends Binding<SetName, Option> {
  strength(this: void, choice: Choice<SetName, Option>): Strength;
}

interface SchemeWide<Option extends string> extends Pick<Binding, "settings" | "searchesForPrimes"> {
  /** Each option only improves a set, and may name the weakness that it mends. */
  options?: { name: Option; mends?: string }[];
  /** A scheme is held to the constant-time test unless it says this. */
  isVariableTime?: boolean;
}

/** The first set is the default for study. */
export function bindSets<SetName extends string, Option extends string = never>(
  scheme: string,
  sets: [ParameterSet<SetName>, ...ParameterSet<SetName>[]],
  { options = [], settings = [], isVariableTime = false, searchesForPrimes = false }: SchemeWide<Option> = {},
): RatedBinding<SetName, Option> {
  const names = sets.map(({ name }) => name) as [SetName, ...SetName[]];
  const everyOption = options.map(({ name }) => name);
  const setOf = ({ set }: Choice): ParameterSet => sets.find(({ name }) => name === set) ?? sets[0];

  function flaw(choice: Choice): string | undefined {
    const unmended = options.filter(({ name }) => !choice.options.includes(name)).map(({ mends }) => mends);
    return unmended.filter(Boolean).join(" ") || undefined;
  }

  const warning = (choice: Choice): string | undefined =>
    [setOf(choice).weakness, flaw(choice)].filter(Boolean).join(" ") || undefined;

  const strength = (choice: Choice): Strength => rate({ ...setOf(choice), weakness: warning(choice) });
  return {
    scheme,
    sets: names,
    optionGroups: everyOption.map((name) => [name]),
    settings,
    strongest: { set: strongestOf(names, (set) => strength({ set, options: everyOption })), options: everyOption },
    files: (choice) => setOf(choice).files,
    params: (choice) => ({
      ...setOf(choice).params,
      ...Object.fromEntries(everyOption.map((name) => [name, Number(choice.options.includes(name))])),
    }),
    warning,
    flaw,
    isConstantTime: () => !isVariableTime,
    searchesForPrimes,
    strength,
  };
}
