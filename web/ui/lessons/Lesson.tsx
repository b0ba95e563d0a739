import { Fragment } from "preact";
import { LESSONS, type Page } from "../../lessons/index.js";
import { Article, Text } from "./parts.js";
import { Prediction } from "./Prediction.js";
import { answerTo, progressOf, setAnswer } from "./progress.js";

/** The text after a question gives its answer away, so it waits, and so does the next question. */
export function Lesson({ page }: { page: Page }) {
  const { parts } = page;
  const reached = parts.findLastIndex((part) => answerTo(page, part).isRevealed) + 1;
  const last = progressOf(page).isDone ? parts.at(-1) : undefined;
  return (
    <Article page={page} among={LESSONS} noun="Lesson" scenario={last?.scenario}>
      {parts.slice(0, last ? undefined : reached + 1).map((part, index) => (
        <Fragment key={index}>
          <Prediction
            part={part}
            title={`Question ${index + 1} of ${parts.length}`}
            isLast={index === parts.length - 1}
            answer={answerTo(page, part)}
            onAnswer={(answer) => setAnswer(page, part, answer)}
          />
          {answerTo(page, part).isRevealed && <Text prose={part.prose} />}
        </Fragment>
      ))}
    </Article>
  );
}
