import { formatNumber, lastStop, plural } from "../model/index.js";
import {
  activeRun,
  currentStep,
  goToListed,
  goToStep,
  goToStop,
  isPlaying,
  isStale,
  listedCount,
  listedSoFar,
  mode,
  stepBy,
  stepCount,
  togglePlaying,
} from "../state/index.js";
import { IconButton } from "../widgets/index.js";

export function Transport() {
  const count = stepCount.value;
  const step = currentStep.value ?? -1;
  const reading = activeRun.value?.reading;
  const hasStop = reading !== undefined && lastStop(reading) > step;
  const disabled = count === 0;
  return (
    <div class="transport" role="group" aria-label="Debugger">
      <IconButton
        icon="start"
        label="Go to start"
        shortcut="Home"
        disabled={disabled}
        onClick={() => goToListed(0)}
      />
      <IconButton
        icon="back"
        label="Step back"
        shortcut="←"
        disabled={disabled}
        onClick={() => stepBy(-1)}
      />
      <IconButton
        icon={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play"}
        shortcut="Space"
        disabled={disabled}
        onClick={togglePlaying}
      />
      <IconButton
        icon="forward"
        label="Step forward"
        shortcut="→"
        disabled={disabled}
        onClick={() => stepBy(1)}
      />
      <IconButton
        icon="end"
        label="Go to end"
        shortcut="End"
        disabled={disabled}
        onClick={() => goToListed(Infinity)}
      />
      <IconButton
        icon="jump"
        label={mode.value.stopLabel}
        shortcut="N"
        disabled={!hasStop}
        onClick={() => goToStop(1)}
      />
      {isStale.value && <span class="tag warning">Stale: the last result that worked</span>}
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={listedCount.value}
        value={listedSoFar.value}
        disabled={disabled}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          valueAsNumber > 0 ? goToListed(valueAsNumber - 1) : goToStep(undefined)
        }
      />
      <span class="aside">
        {step < 0
          ? plural(count, "step")
          : `Step ${formatNumber(step + 1)} of ${formatNumber(count)}`}
      </span>
    </div>
  );
}
