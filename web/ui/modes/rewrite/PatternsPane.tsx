import { useEffect, useState } from "preact/hooks";
import { PaneTitle, scriptCompletion } from "../../debugger/index.js";
import { CodeEditor } from "../../editor/index.js";
import { isEmbedded, jump, jumpIn, openings, problems, scenario } from "../../state/index.js";
import { Checkbox, IconButton, MenuButton, Tabs } from "../../widgets/index.js";
import { editPatternFile, enablePatternFile, removePatternFile } from "./settings.js";
import { addStarter, STARTERS } from "./starters.js";

export function PatternsPane() {
  const { patterns } = scenario.value.rewrite;
  const [chosen, choose] = useState("");
  const file = patterns.find(({ name }) => name === chosen) ?? patterns.at(-1);
  const wanted = jump.value?.source;
  useEffect(() => choose((name) => wanted || name), [wanted]);
  if (isEmbedded && !file) return null;

  const additions = Object.entries(STARTERS).map(([label, starter]) => ({
    label,
    run: () => {
      addStarter(starter);
      choose("");
    },
  }));

  return (
    <section class={file ? "pane" : "pane fitted"} aria-label="Your patterns">
      <PaneTitle>
        {file ? (
          <Tabs
            label="Pattern files"
            names={patterns.map(({ name }) => name)}
            current={file.name}
            onSelect={choose}
          />
        ) : (
          <h2>Your patterns</h2>
        )}
        <span class="aside grow">{!file && "in PDLL, PDL or JavaScript"}</span>
        {file && (
          <Checkbox
            label="Enabled"
            value={file.enabled}
            onChange={(enabled) => enablePatternFile(file, enabled)}
          />
        )}
        {file && (
          <IconButton
            icon="close"
            label={`Remove ${file.name}`}
            onClick={() => removePatternFile(file)}
          />
        )}
        <MenuButton label="Add patterns" items={() => additions} />
      </PaneTitle>
      {file && (
        <CodeEditor
          key={`${openings.value} ${file.name}`}
          label={file.name}
          language={file.language}
          extensions={file.language === "js" ? scriptCompletion : []}
          wraps
          value={file.source}
          onChange={(source, edit) => editPatternFile(file, source, edit)}
          problems={problems.value}
          source={file.name}
          jump={jumpIn(file.name)}
        />
      )}
    </section>
  );
}
