const median = (numbers) => numbers.toSorted((left, right) => left - right)[numbers.length >> 1];
const round = (number) => String(Number(number.toPrecision(number < 10 ? 2 : 3)));

/** The median with the spread, marked when the median misses the goal. */
export function summarize(samples, meetsGoal = () => true) {
  const [least, most] = [Math.min(...samples), Math.max(...samples)].map(round);
  const text = `${round(median(samples))}${least === most ? "" : ` (${least}–${most})`}`;
  return meetsGoal(median(samples)) ? text : `**${text} ✗**`;
}

export function printTable(title, header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map(
    (cells) => `| ${cells.join(" | ")} |`,
  );
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

export const atMost = (limit) => (value) => value <= limit;
export const atLeast = (limit) => (value) => value >= limit;
