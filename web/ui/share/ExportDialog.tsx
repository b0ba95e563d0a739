import { useState } from "preact/hooks";
import type { ExportFormat } from "../../worker/index.js";
import { CodeEditor } from "../editor/index.js";
import { messageOf } from "../model/index.js";
import { currentLink, download, engine, scenario } from "../state/index.js";
import { CopyButton, Dialog, Segments, useAnswer } from "../widgets/index.js";

const FORMATS = { cpp: "C++", python: "Python", lit: "lit test", markdown: "Markdown" };

const PURPOSES: Record<ExportFormat, string> = {
  cpp: "A program that does the same against native MLIR.",
  python: "The same walk with MLIR's Python bindings.",
  lit: "A test with RUN and CHECK lines, for mlir-opt and FileCheck.",
  markdown: "For a bug report, with the link.",
};

async function exportAs(format: ExportFormat) {
  try {
    return await engine().exportScenario(scenario.value, format, await currentLink());
  } catch (error) {
    return { refusal: messageOf(error) || "It was cancelled." };
  }
}

export function ExportDialog({ onClose }: { onClose: () => void }) {
  const [format, setFormat] = useState<ExportFormat>("cpp");
  const { answer, isCurrent } = useAnswer(() => exportAs(format), [format]);
  const exported = isCurrent ? answer : undefined;
  return (
    <Dialog title="Export" onClose={onClose}>
      <Segments bare label="Format" options={FORMATS} value={format} onChange={setFormat} />
      <p>{PURPOSES[format]}</p>
      <div class="export">
        {exported && "refusal" in exported && (
          <p class="message warning" role="status">
            This cannot be exported as {FORMATS[format]}: {exported.refusal}
          </p>
        )}
        {exported && "text" in exported && (
          <>
            <CodeEditor
              label="Exported text"
              language={format === "lit" ? "mlir" : "plain"}
              value={exported.text}
            />
            <div class="buttons">
              <button onClick={() => download(exported.fileName, exported.text)}>
                Save {exported.fileName}
              </button>
              <CopyButton text={exported.text} isPrimary />
            </div>
          </>
        )}
      </div>
    </Dialog>
  );
}
