import { lazy, Suspense, type ComponentType, type JSX } from "react";
import { allSchemes } from "../../schemes/catalog/registry.js";
import { defaultTargetOf, type Target } from "../../schemes/catalog/targets.js";
import type { Scheme } from "../../schemes/shared/definition.js";
import type { Demonstration } from "../../schemes/shared/guide.js";
import { hrefTo, lastAddressIn, useAddress, useViewState } from "../shell/address.js";
import { Notices } from "../ui/Notice.js";
import { SeedField, seedOf } from "../ui/SeedField.js";
import { TargetSelect } from "../ui/TargetPicker.js";
import { readTargets } from "../ui/targets.js";
import { UnreadKeys } from "../ui/Unread.js";
import { ViewHeading } from "../ui/ViewHeading.js";
import type { AttackProps } from "./attacker.js";
import { Cheat } from "./Cheat.js";
import { CredentialForgery, weakerOf } from "./CredentialForgery.js";
import { Extract } from "./Extract.js";
import { Forge } from "./Forge.js";
import { Playground } from "./Playground.js";
import { Tamper } from "./Tamper.js";
import "../styles/break.css";

interface Attack {
  name: string;
  title: string;
  suits: (scheme: Scheme) => boolean;
  firstTarget?: (scheme: Scheme) => Target;
  Content: ComponentType<AttackProps>;
  /** A recording has one target, and no seed. */
  isRecorded?: boolean;
  /** The attack cuts the target's rounds, and says itself how strong that leaves it. */
  weakens?: boolean;
}

const offers = (demonstration: Demonstration) => (scheme: Scheme) =>
  !scheme.script && (scheme.guide?.demonstrations?.includes(demonstration) ?? false); // the attacks are built on the C

const ATTACKS: readonly [Attack, ...Attack[]] = [
  { name: "tamper", title: "Tamper with a run", suits: () => true, Content: Tamper },
  { name: "cheat", title: "Cheat without the key", suits: offers("cheat"), Content: Cheat },
  { name: "extract", title: "Extract the key", suits: offers("extract"), Content: Extract },
  { name: "forge", title: "Forge a signature", suits: offers("forge"), Content: Forge, weakens: true },
  {
    name: "credential",
    title: "Forge a credential",
    suits: ({ guide }) => guide?.forgeries !== undefined,
    firstTarget: weakerOf,
    Content: CredentialForgery,
  },
  {
    name: "quote",
    title: "Forge a quote",
    suits: ({ provesBootState }) => provesBootState === true,
    Content: lazy(() => import("./QuoteForgery.js")),
    isRecorded: true,
  },
  { name: "platforms", title: "Link and revoke", suits: ({ operator }) => operator !== undefined, Content: Playground },
];

/** These keys depend on the target, and so do not outlast a change of it. */
const RESET = { message: undefined, field: undefined, rounds: undefined };

const KEYS = ["target", "seed", "mode", "message", "field", "change", "only", "rounds", "text", "do"];

export default function BreakIt(): JSX.Element {
  const state = useViewState();
  const { path, params } = useAddress();
  const [, asked = ATTACKS[0].name] = path;
  const attacks = ATTACKS.filter(({ suits }) => allSchemes().some(suits));
  const attack = attacks.find(({ name }) => name === asked) ?? ATTACKS[0];
  const schemes = allSchemes().filter(attack.suits);

  const { targets, problems } = readTargets([state.get("target") ?? []].flat(), 1);
  const named = targets.find(({ scheme }) => schemes.some(({ binding }) => binding.scheme === scheme.binding.scheme));
  const target = named ?? (attack.firstTarget ?? defaultTargetOf)(schemes[0] as Scheme);
  const notices = [
    ...problems,
    attack.name !== asked && `Break it has no part “${asked.slice(0, 40)}”.`,
    targets[0] && !named && `This does not work on ${targets[0].name}, so it is shown on ${target.name}.`,
  ];

  /** A part is found as it was left, unless it takes the target that has been chosen since. */
  function hrefOf({ name, suits }: Attack): string {
    const left = name === attack.name ? params : lastAddressIn("break", name)?.params;
    const [before] = readTargets([left?.target ?? []].flat(), 1).targets;
    const isNew = named && suits(named.scheme) && named.name !== before?.name;
    return hrefTo(["break", name], { ...left, ...(isNew && { ...RESET, target: named.name }), seed: params.seed });
  }

  return (
    <>
      <ViewHeading title="Break it">Attack the real code, and see which check stops you, or why none does.</ViewHeading>
      <UnreadKeys known={KEYS} />
      <nav className="tabs" aria-label="Attacks">
        {attacks.map((one) => (
          <a key={one.name} href={hrefOf(one)} aria-current={one === attack ? "page" : undefined}>
            {one.title}
          </a>
        ))}
      </nav>
      {!attack.isRecorded && (
        <div className="toolbar">
          <TargetSelect
            schemes={schemes}
            target={target}
            hidesStrength={attack.weakens}
            onChoose={(name) => state.set({ ...RESET, target: name })}
          />
          <div className="push">
            <SeedField state={state} />
          </div>
        </div>
      )}
      <Notices texts={notices.filter((notice) => typeof notice === "string")} />
      <Suspense>
        <attack.Content key={target.name} target={target} seed={seedOf(state)} state={state} />
      </Suspense>
    </>
  );
}
