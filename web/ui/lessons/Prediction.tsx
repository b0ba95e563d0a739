import { useId, useState } from "preact/hooks";
import { factOf, findParting, type Part } from "../../lessons/index.js";
import { Listing } from "./Listing.js";
import { Outcome } from "./Outcome.js";
import { PlaygroundLink, withHtml } from "./parts.js";
import { useRun } from "./run.js";
import { Sources } from "./Sources.js";
import { ChoiceVerdict, OrderVerdict } from "./Verdict.js";

interface Props {
  part: Part;
  title: string;
  /** The lesson itself ends with a link to the last Scenario. */
  isLast: boolean;
  onAnswered: () => void;
}

/** One question: the reader commits to an answer, and only then sees MLIR's. */
export function Prediction({ part, title, isLast, onAnswered }: Props) {
  const { scenario, question: { html = "", choice } = {} } = part;
  const { trace, status } = useRun(scenario);
  const [picks, setPicks] = useState<number[]>([]);
  const [chosen, setChosen] = useState<string>();
  const [isRevealed, setIsRevealed] = useState(false);
  const id = useId();

  const hasGuess = picks.length > 0 || chosen !== undefined;
  const toggle = (node: number) =>
    setPicks((last) => (last.includes(node) ? last.filter((it) => it !== node) : [...last, node]));
  const reveal = () => {
    setIsRevealed(true);
    onAnswered();
  };
  const ask = (
    <div class="ask">
      <h3>{title}</h3>
      <p id={id} {...withHtml(html)} />
      {!choice && !isRevealed && (
        <p class="aside">
          Click the lines in order, and click one again to take it back. By keyboard: ↑, ↓ and
          Enter.
        </p>
      )}
    </div>
  );

  return (
    <section class="experiment" aria-label={title}>
      <Sources part={part} isReady={trace !== undefined} />
      {!choice && ask}
      <Listing
        scenario={scenario}
        trace={trace}
        isRevealed={isRevealed}
        picks={choice || (isRevealed && !hasGuess) ? undefined : picks}
        onPick={toggle}
      />
      {choice && ask}
      {choice && (
        <div class="options" role="radiogroup" aria-labelledby={id}>
          {choice.options.map(({ value, html }) => (
            <label key={value}>
              <input
                type="radio"
                name={id}
                checked={value === chosen}
                disabled={isRevealed}
                onChange={() => setChosen(value)}
              />
              <span class="grow" {...withHtml(html)} />
              {isRevealed && value === chosen && <span class="tag">You</span>}
              {isRevealed && trace && value === factOf(trace, choice.fact) && (
                <span class="tag changed">✓ MLIR</span>
              )}
            </label>
          ))}
        </div>
      )}
      {status}
      {trace && !isRevealed && (
        <div class="strip buttons">
          <button class={hasGuess ? "primary" : undefined} onClick={reveal}>
            {hasGuess ? "Check against MLIR" : "Just show me"}
          </button>
          {!choice && (
            <button class="quiet" disabled={!hasGuess} onClick={() => setPicks([])}>
              Start again
            </button>
          )}
        </div>
      )}
      {trace && isRevealed && (
        <>
          {choice ? (
            <ChoiceVerdict choice={choice} chosen={chosen} trace={trace} />
          ) : (
            <OrderVerdict picks={picks} trace={trace} />
          )}
          <Outcome
            trace={trace}
            parting={picks.length > 0 ? findParting(picks, trace) : undefined}
          />
          {!isLast && (
            <p class="strip onward">
              <PlaygroundLink scenario={scenario} />
            </p>
          )}
        </>
      )}
    </section>
  );
}
