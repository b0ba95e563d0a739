import { useEffect, useState } from "preact/hooks";
import type { PatternFile } from "../../scenario/index.js";
import { CodeEditor } from "../editor/index.js";
import {
  addPatternFile,
  editBothRewrites,
  jump,
  jumpIn,
  notify,
  problems,
  scenario,
} from "../state/index.js";
import { Checkbox, IconButton, MenuButton, Tabs } from "../widgets/index.js";
import { STARTERS } from "./starters.js";

function remove(file: PatternFile): void {
  editBothRewrites({ patterns: scenario.value.rewrite.patterns.filter((other) => other !== file) });
  notify({
    topic: "opening",
    severity: "note",
    message: `${file.name} was removed.`,
    action: { label: "Undo", run: () => addPatternFile(file) },
  });
}

export function PatternsPane() {
  const { patterns } = scenario.value.rewrite;
  const [chosen, choose] = useState("");
  const file = patterns.find(({ name }) => name === chosen) ?? patterns.at(-1);
  useEffect(() => choose((name) => jump.value?.source || name), [jump.value]);

  const change = (changes: Partial<PatternFile>) =>
    editBothRewrites({
      patterns: patterns.map((other) => (other === file ? { ...other, ...changes } : other)),
    });
  const additions = Object.entries(STARTERS).map(([label, starter]) => ({
    label,
    run: () => {
      addPatternFile(starter);
      choose("");
    },
  }));

  return (
    <section class={file ? "pane" : "pane fitted"} aria-label="Your patterns">
      <div class="pane-title">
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
            onChange={(enabled) => change({ enabled })}
          />
        )}
        {file && (
          <IconButton icon="close" label={`Remove ${file.name}`} onClick={() => remove(file)} />
        )}
        <MenuButton label="Add patterns" items={() => additions} />
      </div>
      {file && (
        <CodeEditor
          key={file.name}
          label={file.name}
          language={file.language}
          wraps
          value={file.source}
          onChange={(source) => change({ source })}
          problems={problems.value}
          source={file.name}
          jumpTo={jumpIn(file.name)}
        />
      )}
    </section>
  );
}
