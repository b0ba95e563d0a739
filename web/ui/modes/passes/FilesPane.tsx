import { useState } from "preact/hooks";
import { PaneTitle } from "../../debugger/index.js";
import { CodeEditor } from "../../editor/index.js";
import { editEverywhere, openings, scenario } from "../../state/index.js";
import { Tabs } from "../../widgets/index.js";

/**
 * Shows the files that `mlir-walk link opt` has put into a link with the pipeline that names them.
 */
export function FilesPane() {
  const { files } = scenario.value.passes;
  const [chosen, choose] = useState("");
  const file = files.find(({ name }) => name === chosen) ?? files[0];
  if (!file) return null;
  const onChange = (source: string) =>
    editEverywhere("passes", (settings) => ({
      files: settings.files.map((other) =>
        other.name === file.name ? { ...other, source } : other,
      ),
    }));
  return (
    <section class="pane" aria-label="The pipeline's files">
      <PaneTitle>
        <Tabs
          label="Files"
          names={files.map(({ name }) => name)}
          current={file.name}
          onSelect={choose}
        />
      </PaneTitle>
      <CodeEditor
        key={`${openings.value} ${file.name}`}
        label={file.name}
        value={file.source}
        onChange={onChange}
      />
    </section>
  );
}
