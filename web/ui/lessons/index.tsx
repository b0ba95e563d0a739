import { LESSONS, MISTAKES } from "../../lessons/index.js";
import { Lesson } from "./Lesson.js";
import { Mistake } from "./Mistake.js";
import { Gallery, Overview } from "./Overview.js";
import { GALLERY_LINK, linkTo } from "./parts.js";
import { useScrollMemory } from "./scrolling.js";
import "./lessons.css";
import "./experiment.css";

function Content({ fragment }: { fragment: string }) {
  const lesson = LESSONS.find((page) => linkTo(page) === fragment);
  if (lesson) return <Lesson page={lesson} />;
  const mistake = MISTAKES.find((page) => linkTo(page) === fragment);
  if (mistake) return <Mistake page={mistake} />;
  if (fragment === GALLERY_LINK) return <Gallery />;
  return <Overview missing={/^#lesson=(.*)/s.exec(fragment)?.[1]} />;
}

/** `fragment` is `#lessons`, `#mistakes` or `#lesson=SLUG`. Each visit needs a key of its own. */
export function Lessons({ fragment }: { fragment: string }) {
  return (
    <main class="lessons" ref={useScrollMemory()}>
      <Content fragment={fragment} />
    </main>
  );
}
