import type { JSX, ReactNode } from "react";
import { Button } from "./controls.js";
import { Icon } from "./Icon.js";

interface NoticeProps {
  children: ReactNode;
  action?: { label: string; onClick: () => void } | undefined;
}

function Box({ children, action, role }: NoticeProps & { role: "status" | "alert" }): JSX.Element {
  return (
    <div role={role} className={role === "alert" ? "row notice problem" : "row notice"}>
      <p>{children}</p>
      {action && <Button onClick={action.onClick}>{action.label}</Button>}
    </div>
  );
}

/** After a notice the page carries on. */
export const Notice = (props: NoticeProps): JSX.Element => <Box role="status" {...props} />;

/** A problem reports something that failed. */
export const Problem = (props: NoticeProps): JSX.Element => <Box role="alert" {...props} />;

export const Notices = ({ texts }: { texts: string[] }): JSX.Element[] =>
  texts.map((text) => <Notice key={text}>{text}</Notice>);

export const Problems = ({ texts }: { texts: string[] }): JSX.Element[] =>
  texts.map((text, at) => <Problem key={at}>{text}</Problem>);

interface VerdictProps {
  accepted: boolean;
  /** A refusal is bad news by default. For a forgery it is the other way round. */
  isAlarming?: boolean;
  title: string;
  /** The children continue the title's sentence. */
  children: ReactNode;
}

export function Verdict({ accepted, isAlarming = !accepted, title, children }: VerdictProps): JSX.Element {
  const sign = isAlarming ? "warning" : "tick";
  return (
    <div className={`verdict ${isAlarming ? "rejected" : "accepted"}`}>
      <Icon name={accepted ? sign : "close"} />
      <div>
        <strong>{title}</strong> {children}
      </div>
    </div>
  );
}
