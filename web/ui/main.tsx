import { render } from "preact";
import { MODES } from "./modes/index.js";
import { App } from "./shell/index.js";
import { startPage } from "./state/index.js";
import "./styles/index.css";

startPage(MODES);
render(<App />, document.getElementById("app") ?? document.body);
