import type { bindings } from "../mlir/index.js";
import type { LocalPlan } from "./local-replay.js";
import { chooseReplayRange, type Workload } from "./replay-range.js";
import type { StepListings } from "./trace.js";

/** Even the smallest IR costs about as much to print and hand over as this many bytes do. */
const MIN_BYTES_PER_STEP = 600;

type Replay = (request: bindings.ReplayRequest) => Promise<bindings.Snapshots | undefined>;

/** Keeps what the last replay of a run has printed, and replays again for a step beyond it. */
class LastReplay {
  readonly #isLocal: boolean;
  #range: bindings.IndexRange | undefined;
  #snapshots: bindings.Snapshots | undefined;

  constructor(isLocal: boolean) {
    this.#isLocal = isLocal;
  }

  async around(step: number, workload: Workload, replay: Replay) {
    let range = this.#range;
    if (!range || step < range.begin || step >= range.end) {
      range = chooseReplayRange(step, workload, range);
      this.#snapshots = await replay({ range, isLocal: this.#isLocal });
      this.#range = range;
    }
    const [before, after] = [this.#snapshots?.before, this.#snapshots?.after].map(
      (rows) => this.#snapshots?.listings[rows?.[step - range.begin] ?? -1],
    );
    return before && after && { before, after, isLocal: this.#isLocal };
  }
}

/** Gives the IR around the steps of one run. */
export class Replays {
  readonly #whole = new LastReplay(false);
  readonly #local = new LastReplay(true);
  readonly #wholeBytes: number;

  constructor(wholeBytes: number) {
    this.#wholeBytes = wholeBytes;
  }

  /** With a `plan`, a step that keeps to one function gives only that function. */
  async around(step: number, replay: Replay, plan?: LocalPlan): Promise<StepListings | undefined> {
    const wholeBytes = this.#wholeBytes;
    if (plan?.isLocal[step]) {
      const bytesOf = (row: number) => plan.bytes[row] ?? 0;
      const workload = { wholeBytes, stepCount: plan.bytes.length, bytesOf };
      const listings = await this.#local.around(step, workload, replay);
      if (listings) return listings;
    }
    const bytesOf = () => Math.max(wholeBytes, MIN_BYTES_PER_STEP);
    return this.#whole.around(step, { wholeBytes, stepCount: Infinity, bytesOf }, replay);
  }
}
