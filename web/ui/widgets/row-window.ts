import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../model/index.js";

/** Browsers cap an element's height, so beyond this one pixel of scrolling stands for several. */
const MAX_SCROLL_HEIGHT = 8_000_000;
/** Up to this many rows are all in the page, where the browser's own search finds them. */
const SHORT_LIST = 150;
const SPARE_ROWS = 8;

/** Which rows of equal height a scrolling element shows, and where. It keeps `follow` in sight. */
export function useRowWindow<Scroller extends HTMLElement>(
  count: number,
  rowHeight: number,
  follow: number | undefined,
) {
  const scroller = useRef<Scroller>(null);
  const [{ scrollTop, height }, setViewport] = useState({ scrollTop: 0, height: 0 });
  const fullHeight = count * rowHeight;
  const scrollHeight = Math.min(fullHeight, MAX_SCROLL_HEIGHT);
  const scaleAt = (visible: number) =>
    fullHeight > scrollHeight ? (fullHeight - visible) / (scrollHeight - visible) : 1;

  const measure = () => {
    const element = scroller.current;
    if (element) setViewport({ scrollTop: element.scrollTop, height: element.clientHeight });
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || follow === undefined || follow >= count) return;
    const visible = element.clientHeight;
    const scale = scaleAt(visible);
    const top = follow * rowHeight;
    const wanted = clamp(element.scrollTop * scale, top + 2 * rowHeight - visible, top - rowHeight);
    element.scrollTop = wanted / scale;
    measure();
  }, [follow, count]);

  const offset = clamp(scrollTop * scaleAt(height), 0, fullHeight - height);
  const isShort = count <= SHORT_LIST;
  const first = isShort ? 0 : Math.max(0, Math.floor(offset / rowHeight) - SPARE_ROWS);
  const end = isShort
    ? count
    : Math.min(count, Math.ceil((offset + height) / rowHeight) + SPARE_ROWS);
  const shift = fullHeight > scrollHeight ? scrollTop - offset : 0;
  const topOf = (row: number) => row * rowHeight + shift;
  return { scroller, onScroll: measure, scrollHeight, first, end, topOf };
}
