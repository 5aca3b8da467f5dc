import { createRoot } from "react-dom/client";
import { messageOf } from "../common/errors.js";
import { loadPagePlugins } from "./plugins.js";
import { App } from "./shell/App.js";
import { applyTheme } from "./shell/theme.js";
import { Problem } from "./ui/Notice.js";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/fields.css";
import "./styles/picker.css";
import "./styles/shell.css";

applyTheme();

function render(problem?: string): void {
  const container = document.getElementById("app");
  if (!container) return;
  createRoot(container).render(
    <>
      {problem !== undefined && <Problem>{problem}</Problem>}
      <App />
    </>,
  );
}

loadPagePlugins().then(
  () => render(),
  (error: unknown) => render(messageOf(error)),
);
