import { isError, problemOf, type Problem } from "../../scenario/index.js";
import {
  allowMoreTime,
  edit,
  editBothRewrites,
  editWalk,
  jumpTo,
  latest,
  PATIENT_SECONDS,
  problems,
  runAgain,
  scenario,
} from "../state/index.js";
import { ProblemList } from "../widgets/index.js";

const MAX_PIECE_BUTTONS = 6;

function remediesFor(problem: Problem): [label: string, run: () => void][] {
  const { mode, walk } = scenario.value;
  const { kind, source } = problem;
  const goOn = () => {
    if (mode === "rewrite") editBothRewrites({ verify: false });
    else for (const side of [0, 1] as const) editWalk(side, { verify: false });
  };
  const beMorePatient = () => {
    allowMoreTime();
    runAgain();
  };
  if (kind === "verify" && isError(problem)) return [["Go on without verifying", goOn]];
  if (kind === "timeout") return [[`Allow ${PATIENT_SECONDS / 60} minutes`, beMorePatient]];
  if (kind === "engine") return [["Run again", runAgain]];
  if (kind === "pieces") {
    const pieces = latest.value[0]?.trace.pieces.slice(0, MAX_PIECE_BUTTONS) ?? [];
    return pieces.map(({ name }, index) => [name, () => edit({ piece: index + 1 })]);
  }
  const isOwn = latest.value[0]?.trace.problems.includes(problem);
  if (isOwn && source === "skip" && kind === "advice" && walk.order === "post" && !walk.stages)
    return [["Switch to pre-order", () => editWalk(0, { order: "pre" })]];
  return [];
}

function Remedies(problem: Problem) {
  const remedies = remediesFor(problem);
  if (remedies.length === 0) return null;
  return (
    <div class="buttons">
      {remedies.map(([label, run]) => (
        <button onClick={run}>{label}</button>
      ))}
      {(problem.kind === "engine" || problem.kind === "timeout") && (
        <span>Your text and settings are untouched.</span>
      )}
    </div>
  );
}

/** Everything that MLIR objects to or remarks on, and what was set aside of a paste. */
export function Trouble() {
  const setAside = (latest.value[0]?.trace.setAside ?? []).map(({ line, message }) =>
    problemOf("advice", message, { severity: "note", place: { line, column: 1 } }),
  );
  // The pieces are offered as buttons instead.
  const all = problems.value.map((problem) =>
    problem.kind === "pieces" ? { ...problem, notes: [] } : problem,
  );
  return (
    <div class="trouble" aria-live="polite">
      <ProblemList
        problems={[
          ...all.filter(isError),
          ...all.filter((problem) => !isError(problem)),
          ...setAside,
        ]}
        onJump={jumpTo}
        remedy={Remedies}
      />
    </div>
  );
}
