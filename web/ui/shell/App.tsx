import { useEffect, useState } from "preact/hooks";
import {
  dismiss,
  isEmbedded,
  notices,
  openFile,
  openOwnWork,
  pageAddress,
  route,
} from "../state/index.js";
import { IconButton, lazy } from "../widgets/index.js";
import { BuildNotice } from "./BuildNotice.js";
import { Dialogs } from "./dialogs.js";
import { EmbeddedHeader, Header } from "./Header.js";
import { Playground } from "./Playground.js";
import { listenForShortcuts } from "./shortcuts.js";

const Lessons = lazy(async () => (await import("../lessons/index.js")).Lessons);

function Notices() {
  return (
    <>
      {notices.value.map(({ topic, severity, message, action }) => (
        <div
          key={topic}
          class={`message ${severity}`}
          role={severity === "error" ? "alert" : "status"}
        >
          <p>{message}</p>
          {action && (
            <button
              onClick={() => {
                dismiss(topic);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(topic)} />
        </div>
      ))}
    </>
  );
}

function BadLink({ message }: { message: string }) {
  return (
    <main>
      <div class="dead-end">
        <h2>This could not be opened</h2>
        <p role="alert">{message}</p>
        {isEmbedded ? (
          <a href={pageAddress()} target="_blank">
            Go to the playground
          </a>
        ) : (
          <button class="primary" onClick={() => void openOwnWork()}>
            Go to the playground
          </button>
        )}
      </div>
    </main>
  );
}

function Page() {
  const current = route.value;
  if (current.page === "bad-link") return <BadLink message={current.message} />;
  if (current.page === "lessons")
    return <Lessons key={current.visit} fragment={current.fragment} />;
  return current.page === "playground" ? <Playground /> : <main />;
}

export function App() {
  const [isDropping, setIsDropping] = useState(false);
  useEffect(listenForShortcuts, []);

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsDropping(event.type === "dragover");
    const [file] = event.dataTransfer.files;
    if (file && event.type === "drop") void openFile(file);
  };
  const classes = ["app", isEmbedded && "embedded", isDropping && "dropping"];
  return (
    <div
      class={classes.filter(Boolean).join(" ")}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <header>
        {isEmbedded ? <EmbeddedHeader /> : <Header />}
        <BuildNotice />
        <Notices />
      </header>
      <Page />
      <Dialogs />
    </div>
  );
}
