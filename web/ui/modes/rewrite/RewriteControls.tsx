import {
  CANONICALIZE_PASS,
  DRIVER_TABLE,
  GREEDY_OPTIONS,
  INPUT_OPTIONS,
  REWRITE_OPTIONS,
  type Options,
  type RewriteSettings,
  type Scenario,
} from "../../../scenario/index.js";
import { OptionCaptions, OptionFields, OptionGuide, SettingsPanel } from "../../debugger/index.js";
import { countChanged, defaultsOf } from "../../model/index.js";
import type { Side } from "../../state/index.js";
import { editRewrite } from "./settings.js";

/** Those of every driver are shown, so that nothing moves when another driver is chosen. */
const MORE_OPTIONS: Options = Object.fromEntries(
  [...Object.values(DRIVER_TABLE).map(({ options }) => options), INPUT_OPTIONS].flatMap((options) =>
    Object.entries(options),
  ),
);

export function RewriteControls({ side, scenario }: { side: Side; scenario: Scenario }) {
  const settings = scenario.rewrite;
  const onChange = (changes: Partial<RewriteSettings>) => editRewrite(side, changes);
  const fields = { side, settings, onChange };
  const inEffect = { ...DRIVER_TABLE[settings.driver].options, ...INPUT_OPTIONS };
  const isPass = Object.entries(CANONICALIZE_PASS).every(
    ([option, value]) => settings[option as keyof RewriteSettings] === value,
  );

  const more = (
    <>
      <div class="settings-row">
        <OptionFields
          {...fields}
          options={MORE_OPTIONS}
          isDisabled={(name) => !(name in inEffect)}
        />
      </div>
      <OptionCaptions options={inEffect} settings={settings} />
    </>
  );
  return (
    <SettingsPanel
      side={side}
      more={more}
      guide={<OptionGuide options={{ ...REWRITE_OPTIONS, ...MORE_OPTIONS }} settings={settings} />}
      inUse={countChanged(isPass ? INPUT_OPTIONS : inEffect, settings)}
    >
      <OptionFields {...fields} options={REWRITE_OPTIONS} />
      <button
        aria-pressed={isPass}
        title="The settings of mlir-opt --canonicalize. Press again for the driver's defaults."
        onClick={() => onChange(isPass ? defaultsOf(GREEDY_OPTIONS) : CANONICALIZE_PASS)}
      >
        {isPass && "✓ "}Canonicalize pass
      </button>
    </SettingsPanel>
  );
}
