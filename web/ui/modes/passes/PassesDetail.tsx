import { useEffect } from "preact/hooks";
import {
  cell,
  pipelines,
  type Listing,
  type PassesTrace,
  type StepListings,
} from "../../../scenario/index.js";
import {
  PaneTitle,
  ListingDiff,
  RivalDiff,
  SideSwitch,
  StepDiff,
  useStepListings,
  useTabs,
} from "../../debugger/index.js";
import { CodeEditor } from "../../editor/index.js";
import {
  activeSide,
  currentStep,
  isEmbedded,
  openText,
  type ModeName,
  type Run,
} from "../../state/index.js";
import { CopyButton } from "../../widgets/index.js";

interface Props {
  run: Run;
  trace: PassesTrace;
  /** In a comparison, these are the results of both sides. */
  results?: Listing[];
}

const HALF_CONVERTED =
  "A conversion is under way, so the IR is in generic form, and what was replaced stays until it ends.";

function TakeAway({ ir, name, isLocal }: { ir: string; name: string; isLocal: boolean }) {
  const open = (mode: ModeName) => openText(`${ir.trimEnd()}\n`, name, mode);
  return (
    <div class="pane-note buttons take-away">
      <span class="aside grow">{isLocal ? "This function:" : "This IR:"}</span>
      {!isEmbedded && <button onClick={() => open("walk")}>Walk it</button>}
      {!isEmbedded && <button onClick={() => open("rewrite")}>Rewrite it</button>}
      <CopyButton text={ir} />
    </div>
  );
}

export function PassesDetail({ run, trace, results }: Props) {
  const [side, step] = [activeSide.value, currentStep.value];
  const printed = trace.out + trace.err;
  const { tab, tabs, choose } = useTabs("Outcome", [
    "Result",
    step !== undefined && "This step",
    step !== undefined && "Before it",
    results !== undefined && "A to B",
    printed !== "" && "Printed",
  ]);
  useEffect(() => {
    if (step !== undefined && tab !== "Before it") choose("This step");
  }, [step]);

  const isAboutStep = tab === "This step" || tab === "Before it";
  const { answer: around, isCurrent, canBeLocal } = useStepListings(run, step);
  const answer: StepListings | undefined =
    around && tab === "Before it" ? { ...around, after: around.before } : around;
  const isConverting = pipelines
    .pathFrom(trace, step ?? -1)
    .some((row) => cell(trace.kinds, row) === "legalization");
  const given = tab === "Before it" ? `The IR that step ${(step ?? 0) + 1} was given.` : undefined;
  const ir = isAboutStep ? isCurrent && answer?.after.text : tab !== "Printed" && trace.after.text;
  const point = isAboutStep
    ? `${tab === "Before it" ? "before" : "after"}-step-${(step ?? 0) + 1}`
    : "result";

  return (
    <div class="pane">
      <PaneTitle>
        {tabs}
        <span class="grow" />
        <SideSwitch />
      </PaneTitle>
      {tab === "Result" && (
        <ListingDiff
          label={side === 0 ? "Result" : "Compared result"}
          trace={trace}
          before={trace.before}
          after={trace.after}
          note={trace.succeeded ? undefined : "The IR when the pipeline stopped."}
        />
      )}
      {isAboutStep && (
        <StepDiff
          answer={answer}
          isCurrent={isCurrent}
          canBeLocal={canBeLocal}
          trace={trace}
          step={step}
          note={isConverting ? HALF_CONVERTED : given}
        />
      )}
      {tab === "A to B" && results && <RivalDiff results={results} />}
      {tab === "Printed" && <CodeEditor label="Printed" value={printed} />}
      {ir && (
        <TakeAway
          ir={ir}
          isLocal={isAboutStep && !!answer?.isLocal}
          name={run.scenario.name.replace(/(\.\w+)?$/, `-${point}.mlir`)}
        />
      )}
    </div>
  );
}
