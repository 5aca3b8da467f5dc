import { useRef, useState, type JSX } from "react";
import { groupBy } from "../../common/collections.js";
import { FAMILY_TITLES, withStrength } from "../../schemes/catalog/describe.js";
import { allSchemes } from "../../schemes/catalog/registry.js";
import { resolveTarget, targetsOf, type Target } from "../../schemes/catalog/targets.js";
import type { Family, Scheme } from "../../schemes/shared/definition.js";
import { Button, IconButton, optionsOf, SelectField } from "./controls.js";
import { Icon } from "./Icon.js";
import { joinNames } from "./targets.js";

const setOf = ({ choice }: Target): string => [choice.set, ...choice.options].join("+");

const describeSet = (target: Target): string => withStrength(setOf(target), target.scheme.strength(target.choice));

const byFamily = (schemes: readonly Scheme[]): [Family, Scheme[]][] => [...groupBy(schemes, ({ family }) => family)];

interface TargetSelectProps {
  schemes: readonly Scheme[];
  target: Target;
  /** A set's own strength would mislead where the view weakens it. */
  hidesStrength?: boolean | undefined;
  onChoose: (name: string) => void;
}

/** Chooses one target, by its scheme and its set. */
export function TargetSelect({ schemes, target, hidesStrength, onChoose }: TargetSelectProps): JSX.Element {
  const sets = targetsOf(target.scheme).map(
    (other) => [other.name, (hidesStrength ? setOf : describeSet)(other)] as const,
  );
  return (
    <>
      <SelectField label="Scheme" value={target.scheme.binding.scheme} onChange={onChoose}>
        {byFamily(schemes).map(([family, members]) => (
          <optgroup key={family} label={FAMILY_TITLES[family]}>
            {optionsOf(members.map(({ binding, title }) => [binding.scheme, title]))}
          </optgroup>
        ))}
      </SelectField>
      <SelectField label="Parameter set" value={target.name} choices={sets} onChange={onChoose} />
    </>
  );
}

function Catalogue({ chosen, onAdd }: { chosen: readonly Target[]; onAdd: (target: Target) => void }): JSX.Element[] {
  return byFamily(allSchemes()).map(([family, members]) => (
    <section key={family}>
      <h3 className="eyebrow">{FAMILY_TITLES[family]}</h3>
      {members.map((scheme) => (
        <div key={scheme.binding.scheme} className="offer">
          <p>
            <b>{scheme.title}</b> <span className="note">{scheme.summary}</span>
          </p>
          <div className="sets">
            {targetsOf(scheme).map((target) => (
              <button
                key={target.name}
                type="button"
                className={`set ${scheme.strength(target.choice)?.level ?? ""}`}
                aria-label={`Add ${scheme.binding.scheme}/${describeSet(target)}`}
                disabled={chosen.some(({ name }) => name === target.name)}
                onClick={() => onAdd(resolveTarget(target.name))}
              >
                {setOf(target)}
              </button>
            ))}
          </div>
        </div>
      ))}
    </section>
  ));
}

interface TargetPickerProps {
  chosen: readonly Target[];
  most: number;
  /** The names are joined as the address lists them. */
  onChoose: (names: string) => void;
}

/** Shows several targets as chips, with a catalogue to add from. */
export function TargetPicker({ chosen, most, onChoose }: TargetPickerProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const chips = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const close = (): void => dialog.current?.close();

  function open(): void {
    setOpen(true);
    dialog.current?.showModal();
  }

  function add(target: Target): void {
    close();
    onChoose(joinNames([...chosen, target]));
  }

  function remove(target: Target): void {
    chips.current?.focus(); // the button that has the focus is about to go
    onChoose(joinNames(chosen.filter((other) => other !== target)));
  }

  return (
    <div ref={chips} className="chips" role="group" aria-label="Targets" tabIndex={-1}>
      {chosen.map((target) => (
        <span key={target.name} className="chip">
          {target.name}
          <IconButton icon="close" label={`Remove ${target.name}`} onClick={() => remove(target)} />
        </span>
      ))}
      <Button disabled={chosen.length >= most} onClick={open}>
        <Icon name="add" /> {chosen.length < most ? "Add a target" : `At most ${most}`}
      </Button>
      <dialog
        ref={dialog}
        className="catalogue"
        aria-label="Add a target"
        onClose={() => setOpen(false)}
        // Only the backdrop is the dialog itself.
        onClick={(event) => event.target === dialog.current && close()}
      >
        <header>
          <h2>Add a target</h2>
          <p className="note">
            <span className="set strong">strong</span> <span className="set unreviewed">unreviewed</span>{" "}
            <span className="set weak">weak</span> <span className="set broken">broken</span>
          </p>
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        <div>{isOpen && <Catalogue chosen={chosen} onAdd={add} />}</div>
      </dialog>
    </div>
  );
}
