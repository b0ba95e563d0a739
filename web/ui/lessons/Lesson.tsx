import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { LESSONS, type Page } from "../../lessons/index.js";
import { Article, Text } from "./parts.js";
import { Prediction } from "./Prediction.js";

/** The text after a question gives its answer away, so it waits, and so does the next question. */
export function Lesson({ page }: { page: Page }) {
  const [answered, setAnswered] = useState(0);
  const shown = page.parts.slice(0, answered + 1);
  const last = answered === page.parts.length ? shown.at(-1) : undefined;
  return (
    <Article page={page} among={LESSONS} noun="Lesson" scenario={last?.scenario}>
      {shown.map((part, index) => (
        <Fragment key={index}>
          <Prediction
            part={part}
            title={`Question ${index + 1} of ${page.parts.length}`}
            isLast={index === page.parts.length - 1}
            onAnswered={() => setAnswered((count) => Math.max(count, index + 1))}
          />
          {index < answered && <Text prose={part.prose} />}
        </Fragment>
      ))}
    </Article>
  );
}
