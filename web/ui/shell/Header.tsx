import { useRef } from "preact/hooks";
import { MLIR_VERSION } from "../../constants.js";
import { loadExamples } from "../examples.js";
import {
  currentLink,
  edit,
  listDrafts,
  mode,
  openDraft,
  openFile,
  openOwnWork,
  openWork,
  pageAddress,
  route,
  sides,
  switchTheme,
  view,
} from "../state/index.js";
import { IconButton, MenuButton, Segments, useAnswer, type MenuItem } from "../widgets/index.js";
import { openDialog } from "./dialogs.js";

const MAX_RECENT = 10;

function Brand() {
  return (
    <h1>
      <img src="./icon.svg" alt="" width="22" height="22" />
      MLIR Walk Explorer <span class="aside version">MLIR {MLIR_VERSION}</span>
    </h1>
  );
}

async function exampleItems(): Promise<MenuItem[]> {
  return (await loadExamples()).map(({ title, scenario }) => ({
    label: title,
    detail: scenario.mode,
    run: () => openWork({ scenario, view: {} }),
  }));
}

function OpenMenu() {
  const picker = useRef<HTMLInputElement>(null);
  const items = async (): Promise<MenuItem[]> => [
    {
      label: "A file…",
      detail: "IR, bytecode, PDLL or Scenario",
      run: () => picker.current?.click(),
    },
    { label: "A link…", detail: "from any address", run: () => (openDialog.value = "link") },
    ...(await listDrafts()).slice(0, MAX_RECENT).map(({ id, title, savedAt }, index) => ({
      heading: index === 0 ? "Your recent work" : undefined,
      label: title,
      detail: new Date(savedAt).toLocaleString(undefined, {
        dateStyle: "short",
        timeStyle: "short",
      }),
      run: () => void openDraft(id),
    })),
  ];
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const [file] = currentTarget.files ?? [];
    if (file) void openFile(file);
    currentTarget.value = "";
  };
  return (
    <>
      <MenuButton label="Open" items={items} />
      <input type="file" hidden ref={picker} onChange={onChange} />
    </>
  );
}

export function Header() {
  const { page } = route.value;
  const isPlayground = page === "playground";
  return (
    <div class="header">
      <Brand />
      {isPlayground && (
        <Segments
          bare
          label="Mode"
          options={{ walk: "Walk", rewrite: "Rewrite" }}
          value={mode.value}
          onChange={(mode) => edit({ mode })}
        />
      )}
      <nav aria-label="Site">
        {page === "lessons" && (
          <button class="quiet" onClick={() => void openOwnWork()}>
            Playground
          </button>
        )}
        <a class="button quiet" href="#lessons">
          Lessons
        </a>
        <MenuButton label="Examples" items={exampleItems} />
        <OpenMenu />
        {isPlayground && (
          <>
            <button
              class="quiet"
              title="Cut the IR down to what shows a hazard, a cycle or a difference"
              onClick={() => (openDialog.value = "shrink")}
            >
              Shrink
            </button>
            <button class="quiet" onClick={() => (openDialog.value = "export")}>
              Export
            </button>
            <button class="primary" onClick={() => (openDialog.value = "share")}>
              Share
            </button>
          </>
        )}
        <IconButton icon="theme" label="Switch theme" onClick={switchTheme} />
        <IconButton
          icon="keyboard"
          label="Shortcuts and selectors"
          shortcut="?"
          onClick={() => (openDialog.value = "help")}
        />
      </nav>
    </div>
  );
}

export function EmbeddedHeader() {
  const link = useAnswer(currentLink, [sides.value, view.value]).answer;
  return (
    <div class="header">
      <Brand />
      {route.value.page === "playground" && (
        <nav aria-label="Site">
          <a href={link ?? pageAddress()} target="_blank">
            Open in the playground
          </a>
        </nav>
      )}
    </div>
  );
}
