import { isError, problemOf, type Problem } from "../../scenario/index.js";
import {
  allowMoreTime,
  edit,
  jumpTo,
  latest,
  mode,
  PATIENT_SECONDS,
  problems,
  runAgain,
  type Remedy,
} from "../state/index.js";
import { ProblemList } from "../widgets/index.js";

const MAX_PIECE_BUTTONS = 6;

function remediesFor(problem: Problem): Remedy[] {
  const aside = "Your text and settings are untouched.";
  const beMorePatient = () => {
    allowMoreTime();
    runAgain();
  };
  if (problem.kind === "timeout")
    return [{ label: `Allow ${PATIENT_SECONDS / 60} minutes`, aside, run: beMorePatient }];
  if (problem.kind === "engine") return [{ label: "Run again", aside, run: runAgain }];
  if (problem.kind !== "pieces") return mode.value.remediesFor(problem);
  const pieces = latest.value[0]?.trace.pieces.slice(0, MAX_PIECE_BUTTONS) ?? [];
  return pieces.map(({ name }, index) => ({ label: name, run: () => edit({ piece: index + 1 }) }));
}

function Remedies(problem: Problem) {
  const remedies = remediesFor(problem);
  if (remedies.length === 0) return null;
  return (
    <div class="buttons">
      {remedies.map(({ label, aside, run }) => (
        <>
          <button onClick={run}>{label}</button>
          {aside && <span>{aside}</span>}
        </>
      ))}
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
