import { Component, type ReactNode } from "react";
import { messageOf } from "../../common/errors.js";
import { Problem } from "../ui/Notice.js";

interface State {
  failure: string | undefined;
}

/** Shows a plain message in place of a part of the page that could not be loaded or drawn. */
export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { failure: undefined };

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined) return this.props.children;
    return (
      <Problem action={{ label: "Reload", onClick: () => location.reload() }}>
        This part of the page could not be shown: {failure}
      </Problem>
    );
  }
}
