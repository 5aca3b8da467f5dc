import type { JSX, ReactNode } from "react";

interface NoticeProps {
  children: ReactNode;
  action?: { label: string; onClick: () => void } | undefined;
}

function Box({ children, action, role }: NoticeProps & { role: "status" | "alert" }): JSX.Element {
  return (
    <div role={role} className={role === "alert" ? "notice problem" : "notice"}>
      <p>{children}</p>
      {action && (
        <button type="button" className="button" onClick={action.onClick}>
          {action.label}
        </button>
      )}
    </div>
  );
}

/** Something to know, after which the page carries on. */
export const Notice = (props: NoticeProps): JSX.Element => <Box role="status" {...props} />;

/** Something that failed. */
export const Problem = (props: NoticeProps): JSX.Element => <Box role="alert" {...props} />;
