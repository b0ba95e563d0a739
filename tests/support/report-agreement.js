import { AGREEING, APART, comparePieces, listPieces } from "./agreement.js";
import { compareEngines, ENGINES_AGREE } from "./engine-choice.js";

const pieces = listPieces(process.argv[2]);
const showProgress = (done) => {
  if (done % 250 === 0) console.error(`${done} of ${pieces.length} pieces`);
};

/** Names each piece whose verdict is not among `unlisted`, and counts the pieces of each verdict. */
function report(results, unlisted, apart) {
  const byVerdict = [...Map.groupBy(results, ({ verdict }) => verdict)].sort();
  for (const [verdict, group] of byVerdict.filter(([name]) => !unlisted.includes(name))) {
    console.log(`\n${verdict}:`);
    for (const { name, detail } of group)
      console.log(`  ${name}${detail ? `: ${detail.split("\n")[0]}` : ""}`);
  }
  console.log(`\n${results.length} pieces`);
  for (const [verdict, group] of byVerdict)
    console.log(`${String(group.length).padStart(7)}  ${verdict}`);
  if (byVerdict.some(([verdict]) => ![...unlisted, ...apart].includes(verdict)))
    process.exitCode = 1;
}

report(await comparePieces(pieces, showProgress), AGREEING, APART);
report(await compareEngines(pieces, showProgress), ENGINES_AGREE, []);
