import {
  CANONICALIZE_PASS,
  createScenario,
  NO_LIMIT,
  type RewriteSettings,
  type Scenario,
} from "../../../scenario/index.js";
import { SelectorField, SettingsPanel } from "../../debugger/index.js";
import type { Side } from "../../state/index.js";
import { Checkbox, NumberField, Segments, Select } from "../../widgets/index.js";
import { editRewrite } from "./settings.js";

const DEFAULTS = createScenario({ ir: "" }).rewrite;
const GREEDY_OPTIONS = [
  "topDown",
  "maxIterations",
  "maxRewrites",
  "fold",
  "cseConstants",
  "strictness",
  "regionSimplify",
] as const;
const DEFAULT_OPTIONS = Object.fromEntries(
  GREEDY_OPTIONS.map((option) => [option, DEFAULTS[option]]),
);

const FLAGS = [
  {
    option: "topDown",
    label: "Top-down",
    hint: "Take operations off the worklist from the top down, instead of from the bottom up.",
  },
  { option: "fold", label: "Fold", hint: "Try each operation's folder before the patterns." },
  {
    option: "cseConstants",
    label: "CSE constants",
    hint: "Merge equal constants, and move them up.",
  },
] as const;

const LIMITS = [
  { option: "maxIterations", label: "Max iterations" },
  { option: "maxRewrites", label: "Max rewrites" },
] as const;

export function RewriteControls({ side, scenario }: { side: Side; scenario: Scenario }) {
  const settings = scenario.rewrite;
  const change = (changes: Partial<RewriteSettings>) => editRewrite(side, changes);
  const disabled = settings.driver !== "greedy";
  const isPass = Object.entries(CANONICALIZE_PASS).every(
    ([option, value]) => settings[option as keyof RewriteSettings] === value,
  );
  const changed = disabled
    ? []
    : GREEDY_OPTIONS.filter((option) => settings[option] !== DEFAULTS[option]);

  const more = (
    <div class="settings-row">
      {FLAGS.map(({ option, ...texts }) => (
        <Checkbox
          {...texts}
          value={settings[option]}
          disabled={disabled}
          onChange={(isOn) => change({ [option]: isOn })}
        />
      ))}
      {LIMITS.map(({ option, label }) => (
        <NumberField
          label={label}
          least={1}
          placeholder="no limit"
          value={settings[option] === NO_LIMIT ? undefined : settings[option]}
          disabled={disabled}
          onChange={(limit = NO_LIMIT) => change({ [option]: limit })}
        />
      ))}
      <Select
        label="Strictness"
        hint="Which operations may go on the worklist."
        options={{ any: "Any", "existing-and-new": "Existing and new", existing: "Existing" }}
        value={settings.strictness}
        disabled={disabled}
        onChange={(strictness) => change({ strictness })}
      />
      <Select
        label="Region simplification"
        options={{ disabled: "Disabled", normal: "Normal", aggressive: "Aggressive" }}
        value={settings.regionSimplify}
        disabled={disabled}
        onChange={(regionSimplify) => change({ regionSimplify })}
      />
      <Checkbox
        label="Verify"
        hint="Refuse IR that does not verify, as mlir-opt does."
        value={settings.verify}
        onChange={(verify) => change({ verify })}
      />
    </div>
  );

  return (
    <SettingsPanel side={side} more={more} inUse={changed.length + Number(!settings.verify)}>
      <Segments
        label="Driver"
        hint="applyPatternsGreedily goes on until nothing changes; walkAndApplyPatterns makes one pass."
        options={{ greedy: "Greedy driver", walk: "Walk driver" }}
        value={settings.driver}
        onChange={(driver) => change({ driver })}
      />
      <Checkbox
        label="Canonicalization patterns"
        hint="Those of the dialects that the IR uses."
        value={settings.canonicalize}
        onChange={(canonicalize) => change({ canonicalize })}
      />
      <Checkbox
        label="Check"
        hint="Verify the IR after every step, and hold each pattern to the rewriter's contract."
        value={settings.check}
        onChange={(check) => change({ check })}
      />
      <SelectorField
        label="Root"
        side={side}
        value={settings.root}
        placeholder="e.g. @main"
        hint="Only what is inside the first match is rewritten."
        onChange={(root) => change({ root })}
      />
      <button
        aria-pressed={isPass}
        title="The settings of mlir-opt --canonicalize. Press again for the driver's defaults."
        onClick={() => change(isPass ? DEFAULT_OPTIONS : CANONICALIZE_PASS)}
      >
        {isPass && "✓ "}Canonicalize pass
      </button>
    </SettingsPanel>
  );
}
