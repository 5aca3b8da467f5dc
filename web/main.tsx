import { createRoot } from "react-dom/client";
import { App } from "./App.js";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/comparison.css";
import "./styles/diagram.css";
import "./styles/inspector.css";

const container = document.getElementById("app");
if (container) createRoot(container).render(<App />);
