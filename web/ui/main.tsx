import { render } from "preact";
import { App } from "./shell/index.js";
import { startPage } from "./state/index.js";
import "./styles/index.css";

startPage();
render(<App />, document.getElementById("app") ?? document.body);
