import { useLayoutEffect, useRef } from "preact/hooks";
import * as v from "valibot";
import { keep, randomId, recall } from "../state/index.js";

const EntrySchema = v.object({ visit: v.string() });
const READER_EVENTS = ["wheel", "pointerdown", "keydown"];

/** The history's entry only names the place, as browsers refuse to change one at every scroll. */
function keyOfEntry(): string {
  if (!v.is(EntrySchema, history.state)) history.replaceState({ visit: randomId() }, "");
  return `scroll ${v.parse(EntrySchema, history.state).visit}`;
}

/**
 * Brings Back, Forward and a reload to where the reader was. The browser cannot, because a lesson
 * grows to its height only as MLIR's answers arrive.
 */
export function useScrollMemory<Scroller extends HTMLElement>() {
  const scroller = useRef<Scroller>(null);
  useLayoutEffect(() => {
    const main = scroller.current;
    if (!main?.firstElementChild) return;
    history.scrollRestoration = "manual";
    const key = keyOfEntry();
    const top = Number(recall("sessionStorage", key) ?? 0);
    // On a wide screen it is the element that scrolls, and on a narrow one the window.
    const restore = () => [main, window].forEach((each) => each.scrollTo(0, top));
    const growth = new ResizeObserver(restore);
    growth.observe(main.firstElementChild);
    restore();

    let isRestoring = top > 0;
    const letGo = () => {
      isRestoring = false;
      growth.disconnect();
    };
    const note = () => {
      const now = main.scrollTop + scrollY;
      if (!isRestoring) keep("sessionStorage", key, String(now));
    };
    if (!isRestoring) letGo();
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const event of READER_EVENTS) addEventListener(event, letGo, options);
    for (const event of ["scroll", "click"]) addEventListener(event, note, options);
    return () => {
      growth.disconnect();
      listening.abort();
    };
  }, []);
  return scroller;
}
