import type { ComponentChildren } from "preact";
import { SIGNS, type Tone } from "../model/index.js";

interface Props {
  meanings: [Tone, string][];
  children?: ComponentChildren;
}

export function Legend({ meanings, children }: Props) {
  return (
    <p class="legend">
      {meanings.map(([tone, meaning]) => (
        <span>
          <span class={`badge ${tone}`}>{SIGNS[tone] || "1"}</span> {meaning}
        </span>
      ))}
      {children}
    </p>
  );
}
