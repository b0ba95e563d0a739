import {
  createScenario,
  type Scenario,
  type Traversal,
  type WalkSettings,
} from "../../../scenario/index.js";
import { SelectorField, SettingsPanel } from "../../debugger/index.js";
import type { Side } from "../../state/index.js";
import { Checkbox, NumberField, Segments, Select } from "../../widgets/index.js";
import { editWalk, labelFor, switchPart } from "./settings.js";
import { STARTER_SCRIPT } from "./starter.js";

const { unit, order, iterator, stages, filter, skip, interrupt } = createScenario({ ir: "" }).walk;
const PLAIN_TRAVERSAL: Traversal = { unit, order, iterator, stages, filter, skip, interrupt };

const RULES = [
  {
    rule: "filter",
    placeholder: "all, or e.g. arith.*",
    hint: "Only what matches gets a callback, as in a typed walk.",
  },
  {
    rule: "skip",
    placeholder: "e.g. scf.for",
    hint: "The callback returns WalkResult::skip() on what matches.",
  },
  {
    rule: "interrupt",
    placeholder: "e.g. arith.addi",
    hint: "The callback returns WalkResult::interrupt() on what matches.",
  },
] as const;

interface TraversalProps {
  side: Side;
  traversal: Traversal;
  onChange: (changes: Partial<Traversal>) => void;
  isInner?: boolean;
  disabled: boolean;
}

function OrderAndRules({ side, traversal, onChange, isInner, disabled }: TraversalProps) {
  return (
    <>
      <Segments
        label={labelFor("order", isInner)}
        hint="Post-order calls back after what an operation contains, and pre-order before."
        options={{ post: "Post-order", pre: "Pre-order" }}
        value={traversal.order}
        disabled={disabled || traversal.stages}
        onChange={(order) => onChange({ order })}
      />
      {RULES.map(({ rule, ...texts }) => (
        <SelectorField
          {...texts}
          label={labelFor(rule, isInner)}
          side={side}
          value={traversal[rule]}
          disabled={disabled}
          onChange={(selector) => onChange({ [rule]: selector })}
        />
      ))}
    </>
  );
}

function UnitAndIterator({ traversal, onChange, isInner, disabled }: TraversalProps) {
  return (
    <>
      <Select
        label={labelFor("unit", isInner)}
        options={{ op: "Operations", block: "Blocks", region: "Regions" }}
        value={traversal.unit}
        disabled={disabled || traversal.stages}
        onChange={(unit) => onChange({ unit })}
      />
      <Select
        label={labelFor("iterator", isInner)}
        options={{
          forward: "Forward",
          reverse: "Reverse",
          "forward-dominance": "Forward dominance",
          "reverse-dominance": "Reverse dominance",
        }}
        value={traversal.iterator}
        disabled={disabled || traversal.stages}
        onChange={(iterator) => onChange({ iterator })}
      />
      <Checkbox
        label={labelFor("stages", isInner)}
        hint="A WalkStage callback: before, between and after an operation's regions. It has no order, unit or iterator."
        value={traversal.stages}
        disabled={disabled}
        onChange={(isOn) => onChange({ stages: isOn, ...(isOn && { unit, order, iterator }) })}
      />
    </>
  );
}

function BlockRange({ side, settings: { range, script } }: { side: Side; settings: WalkSettings }) {
  const disabled = script !== undefined;
  return (
    <>
      <Checkbox
        label="Range"
        hint="With a block as the root, such as @main & block:0: only its operations from one index up to another."
        value={range !== undefined}
        disabled={disabled}
        onChange={switchPart(side, "range", { begin: 0, end: 1 })}
      />
      {range &&
        (["begin", "end"] as const).map((bound) => (
          <NumberField
            label={labelFor(bound)}
            least={0}
            placeholder="0"
            value={range[bound] || undefined}
            disabled={disabled}
            onChange={(index = 0) => editWalk(side, { range: { ...range, [bound]: index } })}
          />
        ))}
    </>
  );
}

export function WalkControls({ side, scenario }: { side: Side; scenario: Scenario }) {
  const settings = scenario.walk;
  const { inner, script, erase, root, range, verify } = settings;
  const onChange = (changes: Partial<WalkSettings>) => editWalk(side, changes);
  const outer = { side, traversal: settings, onChange, disabled: script !== undefined };
  const nested = inner && {
    ...outer,
    traversal: inner,
    isInner: true,
    onChange: (changes: Partial<Traversal>) => onChange({ inner: { ...inner, ...changes } }),
  };
  const inUse = [
    settings.unit !== unit,
    settings.iterator !== iterator,
    settings.stages,
    erase,
    root,
    range,
    inner,
    script,
  ];

  const more = (
    <>
      <div class="settings-row">
        <UnitAndIterator {...outer} />
        <SelectorField
          label="Erase"
          side={side}
          value={erase}
          placeholder="e.g. scf.if"
          hint="The callback erases what matches."
          disabled={outer.disabled}
          onChange={(erase) => onChange({ erase })}
        />
        <SelectorField
          label="Root"
          side={side}
          value={root}
          placeholder="e.g. @main"
          hint="The walk starts from the first match."
          onChange={(root) => onChange({ root })}
        />
        <BlockRange side={side} settings={settings} />
        <Checkbox
          label="Inner walk"
          hint="Every callback starts a second walk from what it visits."
          value={inner !== undefined}
          disabled={outer.disabled}
          onChange={switchPart(side, "inner", PLAIN_TRAVERSAL)}
        />
        <Checkbox
          label="Script"
          hint="Write the walk in JavaScript, in place of these controls."
          value={script !== undefined}
          onChange={switchPart(side, "script", STARTER_SCRIPT)}
        />
        <Checkbox
          label="Verify"
          hint="Refuse IR that does not verify, as mlir-opt does."
          value={verify}
          onChange={(verify) => onChange({ verify })}
        />
      </div>
      {nested && (
        <div class="settings-row">
          <OrderAndRules {...nested} />
          <UnitAndIterator {...nested} />
        </div>
      )}
    </>
  );
  return (
    <SettingsPanel side={side} more={more} inUse={inUse.filter(Boolean).length}>
      <OrderAndRules {...outer} />
    </SettingsPanel>
  );
}
