import { createRoot } from "react-dom/client";
import { App } from "./shell/App.js";
import { applyTheme } from "./shell/theme.js";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/shell.css";

applyTheme();
const container = document.getElementById("app");
if (container) createRoot(container).render(<App />);
