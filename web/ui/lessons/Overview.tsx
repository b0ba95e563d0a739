import { LESSONS, MISTAKES, type Page } from "../../lessons/index.js";
import { linkTo, Title, withHtml } from "./parts.js";

function Cards({ label, pages }: { label: string; pages: Page[] }) {
  return (
    <ol class="cards" aria-label={label}>
      {pages.map((page) => (
        <li key={page.slug}>
          <a href={linkTo(page)}>{page.title}</a>
          <p {...withHtml(page.summaryHtml)} />
        </li>
      ))}
    </ol>
  );
}

/** `missing` is the name in a link that led to no page. */
export function Overview({ missing }: { missing: string | undefined }) {
  return (
    <div class="overview">
      {missing !== undefined && (
        <p class="message warning" role="alert">
          There is no lesson called “{missing}”. These are the ones there are.
        </p>
      )}
      <Title text="Lessons" />
      <p class="summary">
        How MLIR walks and rewrites, a few minutes at a time. You predict what will happen; then
        MLIR itself runs, here in your browser, and shows whether it agrees.
      </p>
      <Cards label="Lessons" pages={LESSONS} />
      <h2>Classic mistakes</h2>
      <p class="summary">Code that looks right, what MLIR does with it, and the fix.</p>
      <Cards label="Classic mistakes" pages={MISTAKES} />
    </div>
  );
}
