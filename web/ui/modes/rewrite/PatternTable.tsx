import { useState } from "preact/hooks";
import type { PatternInfo } from "../../../scenario/index.js";
import { formatNumber, plural } from "../../model/index.js";
import { sides, type Side } from "../../state/index.js";
import { Checkbox } from "../../widgets/index.js";
import { editRewrite } from "./settings.js";

interface Props {
  side: Side;
  catalogue: PatternInfo[];
}

const isOwn = ({ origin }: PatternInfo) => origin !== "canonicalization";

/** Every pattern of the run, with its counts and a switch. */
export function PatternTable({ side, catalogue }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const disabled = sides.value[side]?.rewrite.disabled ?? [];
  const isRelevant = (pattern: PatternInfo) =>
    isOwn(pattern) || pattern.attempts > 0 || !pattern.enabled;
  const untried = catalogue.length - catalogue.filter(isRelevant).length;
  // The order does not depend on the counts, so that a row stays put when it is switched.
  const listed = catalogue
    .filter((pattern) => showsAll || isRelevant(pattern))
    .sort(
      (first, second) =>
        Number(isOwn(second)) - Number(isOwn(first)) ||
        first.root.localeCompare(second.root) ||
        first.name.localeCompare(second.name),
    );
  const setEnabled = (name: string, isOn: boolean) =>
    editRewrite(side, {
      disabled: isOn ? disabled.filter((other) => other !== name) : [...disabled, name],
    });

  if (catalogue.length === 0) return <p class="empty">This run has no patterns.</p>;
  return (
    <div class="scrolls" role="group" aria-label="Pattern counts" tabIndex={0}>
      <table class="patterns">
        <thead>
          <tr>
            <th>Pattern</th>
            <th>Benefit</th>
            <th>Tried</th>
            <th>Hits</th>
          </tr>
        </thead>
        <tbody>
          {listed.map(({ name, root, benefit, attempts, hits, origin }) => (
            <tr>
              <td>
                <Checkbox
                  label={name}
                  value={!disabled.includes(name)}
                  onChange={(isOn) => setEnabled(name, isOn)}
                />{" "}
                <code class="aside">{root || "any operation"}</code>
              </td>
              <td>{benefit}</td>
              <td>{origin === "pdl" ? "?" : formatNumber(attempts)}</td>
              <td>{hits > 0 ? <strong>{formatNumber(hits)}</strong> : 0}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {listed.some(({ origin }) => origin === "pdl") && (
        <p class="pane-note aside">?: MLIR reports nothing of a PDL pattern that does not match.</p>
      )}
      {untried > 0 && (
        <div class="pane-note aside">
          <Checkbox
            label={`Show ${plural(untried, "untried pattern")}`}
            value={showsAll}
            onChange={setShowsAll}
          />
        </div>
      )}
    </div>
  );
}
