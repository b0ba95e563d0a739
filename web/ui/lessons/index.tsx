import { LESSONS, MISTAKES } from "../../lessons/index.js";
import { Lesson } from "./Lesson.js";
import { Mistake } from "./Mistake.js";
import { linkTo } from "./parts.js";
import { Overview } from "./Overview.js";
import "./lessons.css";
import "./experiment.css";

/** `fragment` is `#lessons` or `#lesson=SLUG`. */
export function Lessons({ fragment }: { fragment: string }) {
  const lesson = LESSONS.find((page) => linkTo(page) === fragment);
  const mistake = MISTAKES.find((page) => linkTo(page) === fragment);
  return (
    <main class="lessons" key={fragment}>
      {lesson ? (
        <Lesson page={lesson} />
      ) : mistake ? (
        <Mistake page={mistake} />
      ) : (
        <Overview missing={/^#lesson=(.*)/s.exec(fragment)?.[1]} />
      )}
    </main>
  );
}
