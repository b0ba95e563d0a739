import { SIGNS, type Tone } from "../model/index.js";

export function Legend({ meanings }: { meanings: [Tone, string][] }) {
  return (
    <p class="legend">
      {meanings.map(([tone, meaning]) => (
        <span>
          <span class={`badge ${tone}`}>{SIGNS[tone] || "1"}</span> {meaning}
        </span>
      ))}
    </p>
  );
}
