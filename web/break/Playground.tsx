import { useEffect, useRef, useState, type JSX } from "react";
import {
  BASENAMES,
  hasDone,
  MOST_ACTIONS,
  PLATFORMS,
  readActions,
  spell,
  type Action,
  type Basename,
} from "../../classroom/fleet-actions.js";
import { Fleet, type Happening } from "../../classroom/fleet.js";
import { keyOf } from "../flows/runs.js";
import { Button, Segments } from "../ui/controls.js";
import { colourClass } from "../ui/labels.js";
import { Notice } from "../ui/Notice.js";
import { TaskStatus, useTask, type Task } from "../ui/task.js";
import { UnreadValues } from "../ui/Unread.js";
import type { AttackProps } from "./attacker.js";
import { FleetLog } from "./FleetLog.js";

const BASENAME_CHOICES = { ...BASENAMES, none: "none" };

/** Performs the actions that its fleet has not yet. If it cannot go on from there, a new fleet does them all again. */
function useFleet({ target, seed }: AttackProps, actions: Action[]): [Task<void>, Happening[]] {
  const session = useRef<{ key: string; fleet: Fleet }>(undefined);
  const [history, setHistory] = useState<Happening[]>([]);
  useEffect(() => () => session.current?.fleet.stop(), []);

  const key = keyOf(target, { seed });
  const task = useTask(key + spell(actions), async (signal) => {
    const kept = session.current;
    const done = kept?.fleet.history.map(({ action }) => action) ?? [];
    const canGoOn = kept?.key === key && spell(done) === spell(actions.slice(0, done.length));
    if (!canGoOn) kept?.fleet.stop();
    const fleet = canGoOn ? kept.fleet : new Fleet(target, seed);

    // Until this ends well, the fleet is nobody else's: roles that stopped halfway cannot go on.
    session.current = undefined;
    const stop = (): void => fleet.stop();
    signal.addEventListener("abort", stop);
    try {
      setHistory([...fleet.history]);
      for (const action of actions.slice(fleet.history.length)) {
        await fleet.perform(action);
        signal.throwIfAborted();
        setHistory([...fleet.history]);
      }
      session.current = { key, fleet };
    } catch (error) {
      stop();
      throw error;
    } finally {
      signal.removeEventListener("abort", stop);
    }
  });
  return [task, history];
}

interface PlatformProps {
  platform: number;
  /** These actions have been asked for, and the first of them are `done`. */
  actions: Action[];
  done: Action[];
  basename: Basename;
  canLeak: boolean;
  onAct: (action: Action) => void;
}

function Platform({ platform, actions, done, basename, canLeak, onAct }: PlatformProps): JSX.Element {
  const [hasJoined, isRevoked] = [hasDone(actions, "join", platform), hasDone(actions, "revoke", platform)];
  const name = `Platform ${PLATFORMS[platform]}`;
  const membership = hasDone(done, "join", platform) ? "a member" : hasJoined ? "joining…" : "not a member";
  return (
    <div className={`platform row ${colourClass(platform)}`} role="group" aria-label={name}>
      <p>
        <b>{name}</b> <span className="note">{hasDone(done, "revoke", platform) ? "revoked" : membership}</span>
      </p>
      <Button
        className="push"
        onClick={() => onAct(hasJoined ? { kind: "sign", platform, basename } : { kind: "join", platform })}
      >
        {hasJoined ? "Sign" : "Join"}
      </Button>
      {canLeak && (
        <Button disabled={!hasJoined || isRevoked} onClick={() => onAct({ kind: "revoke", platform })}>
          Revoke
        </Button>
      )}
    </div>
  );
}

export function Playground(props: AttackProps): JSX.Element {
  const { target, state } = props;
  const { operator, title } = target.scheme;
  const canLeak = operator?.leak !== undefined;
  const asked = readActions(state.get("do"), operator);
  const [task, history] = useFleet(props, asked);
  const done = history.map(({ action }) => action);
  // What was cancelled or has failed did not happen.
  const hasStopped = task.status === "cancelled" || task.status === "failed";
  const actions = hasStopped ? done : asked;
  const [basename, setBasename] = useState<Basename>("shop");
  const [picked, setPicked] = useState<number[]>([]);
  const pick = (number: number): void =>
    setPicked(picked.includes(number) ? picked.filter((other) => other !== number) : [...picked.slice(-1), number]);
  const [hasActed, setHasActed] = useState(false);

  function act(action: Action): void {
    state.set({ do: spell([...actions, action].slice(0, MOST_ACTIONS)) });
    setHasActed(true);
    if (hasStopped) task.restart();
  }

  function link(): void {
    act({ kind: "link", first: Math.min(...picked), second: Math.max(...picked) });
    setPicked([]);
  }

  function ban(): void {
    act({ kind: "ban", signature: Math.min(...picked) });
    setPicked([]);
  }

  function reset(): void {
    state.set({ do: undefined });
    setPicked([]);
  }

  return (
    <div className="split">
      <div className="panel stack pinned">
        <p>
          Three platforms, one issuer and one verifier. Sign twice under one basename, and then under another. What can
          the verifier tie together?{" "}
          {canLeak ? "What changes once a key has leaked?" : `${title} has no revocation, so a leaked key stays valid.`}
        </p>
        <div className="field">
          <span>Basename for the next signature</span>
          <Segments label="Basename" value={basename} choices={BASENAME_CHOICES} onChange={setBasename} />
        </div>
        {PLATFORMS.map((name, platform) => (
          <Platform
            key={name}
            platform={platform}
            actions={actions}
            done={done}
            basename={basename}
            canLeak={canLeak}
            onAct={act}
          />
        ))}
        {actions.length >= MOST_ACTIONS && (
          <Notice>The log is full at {MOST_ACTIONS} entries. Start again to go on.</Notice>
        )}
      </div>
      <div className="panel stack">
        <p className="eyebrow">What happened</p>
        <UnreadValues state={state} used={{ do: spell(asked) || undefined }} />
        {asked.length === 0 && <p className="note">Nothing yet. Let a platform join.</p>}
        <FleetLog scheme={target.scheme} history={history} picked={picked} isFollowed={hasActed} onPick={pick} />
        <div className="row compact">
          <Button disabled={picked.length < 2} onClick={link}>
            {picked.length < 2 ? "Pick two signatures to link" : "Link the two"}
          </Button>
          {operator?.signedList && (
            <Button disabled={picked.length !== 1} onClick={ban}>
              {picked.length === 1 ? "Revoke its signer" : "Pick one to revoke its signer"}
            </Button>
          )}
          <Button className="push" disabled={asked.length === 0} onClick={reset}>
            Start again
          </Button>
        </div>
        {asked.length > 0 && <TaskStatus task={task} label="The roles are at work" />}
      </div>
    </div>
  );
}
