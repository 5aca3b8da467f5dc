import { lazy, Suspense, type ComponentType, type JSX } from "react";
import { allSchemes } from "../../schemes/catalog/registry.js";
import { defaultTargetOf, type Target } from "../../schemes/catalog/targets.js";
import type { Scheme } from "../../schemes/shared/definition.js";
import type { Demonstration } from "../../schemes/shared/guide.js";
import { SeedField, seedOf } from "../flows/SeedField.js";
import { hrefTo, useAddress, useViewState } from "../shell/address.js";
import { Notices } from "../ui/Notice.js";
import { TargetSelect } from "../ui/TargetPicker.js";
import { readTargets } from "../ui/targets.js";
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
}

const offers = (demonstration: Demonstration) => (scheme: Scheme) =>
  !scheme.script && (scheme.guide?.demonstrations?.includes(demonstration) ?? false); // the attacks are built on the C

const ATTACKS: readonly [Attack, ...Attack[]] = [
  { name: "tamper", title: "Tamper with a run", suits: () => true, Content: Tamper },
  { name: "cheat", title: "Cheat without the key", suits: offers("cheat"), Content: Cheat },
  { name: "extract", title: "Extract the key", suits: offers("extract"), Content: Extract },
  { name: "forge", title: "Forge a signature", suits: offers("forge"), Content: Forge },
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

export default function BreakIt(): JSX.Element {
  const state = useViewState();
  const [, asked = ATTACKS[0].name] = useAddress().path;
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

  return (
    <>
      <ViewHeading title="Break it">Attack the real code, and see which check stops you, or why none does.</ViewHeading>
      <nav className="tabs" aria-label="Attacks">
        {attacks.map(({ name, title, suits }) => (
          <a
            key={name}
            href={hrefTo(["break", name], {
              target: named && suits(named.scheme) ? named.name : undefined,
              seed: state.get("seed"),
            })}
            aria-current={name === attack.name ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      {!attack.isRecorded && (
        <div className="toolbar">
          <TargetSelect schemes={schemes} target={target} onChoose={(name) => state.set({ ...RESET, target: name })} />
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
