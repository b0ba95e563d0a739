import { AGREEING, APART, comparePieces, listPieces } from "./agreement.js";

const pieces = listPieces(process.argv[2]);
const results = await comparePieces(pieces, (done) => {
  if (done % 250 === 0) console.error(`${done} of ${pieces.length} pieces`);
});

const byVerdict = [...Map.groupBy(results, ({ verdict }) => verdict)].sort();
for (const [verdict, group] of byVerdict.filter(([name]) => !AGREEING.includes(name))) {
  console.log(`\n${verdict}:`);
  for (const { name, detail } of group)
    console.log(`  ${name}${detail ? `: ${detail.split("\n")[0]}` : ""}`);
}
console.log(`\n${results.length} pieces`);
for (const [verdict, group] of byVerdict)
  console.log(`${String(group.length).padStart(7)}  ${verdict}`);
process.exitCode = results.every(({ verdict }) => [...AGREEING, ...APART].includes(verdict))
  ? 0
  : 1;
