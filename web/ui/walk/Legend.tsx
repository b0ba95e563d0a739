import { SIGNS, type Tone } from "../model/index.js";

const MEANINGS: [Tone, string][] = [
  ["visited", "visited"],
  ["skip", "skip"],
  ["interrupt", "interrupt"],
  ["pruned", "pruned"],
  ["hidden", "filtered out"],
  ["unreached", "never reached"],
  ["erased", "erased"],
];

export function Legend({ meanings = MEANINGS }: { meanings?: [Tone, string][] }) {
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
