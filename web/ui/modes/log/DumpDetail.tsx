import { dumps as words } from "../../../scenario/index.js";
import { PaneTitle, TextDiff, useTabs } from "../../debugger/index.js";
import { CodeEditor } from "../../editor/index.js";
import { currentStep, engine, ifAnswered, isEmbedded, look, type Run } from "../../state/index.js";
import { CopyButton, useAnswer } from "../../widgets/index.js";
import { keepOnly, openDump, runPass } from "./actions.js";

/** The reader most likely came for the failure, so that is shown until a dump is chosen. */
export function dumpInSight(dumps: words.Dump[]): number {
  return (
    currentStep.value ??
    Math.max(
      0,
      dumps.findIndex(({ failed }) => failed),
    )
  );
}

export function DumpDetail({ run: { scenario }, dumps }: { run: Run; dumps: words.Dump[] }) {
  const index = dumpInSight(dumps);
  const dump = dumps[index];
  const { tab, tabs } = useTabs("Dump", ["Changes", "As printed"]);
  const read = () => ifAnswered(engine().readDump(scenario, index));
  const { answer, isCurrent } = useAnswer(read, [scenario, index]);
  const texts = isCurrent ? answer : undefined;
  const input = dump?.when === "before" ? texts?.text : dump?.previous !== null && texts?.before;
  return (
    <div class="pane">
      <PaneTitle>
        {tabs}
        <span class="grow" />
        {texts && <CopyButton text={texts.text} />}
      </PaneTitle>
      <div class={isCurrent ? "filling" : "filling pending"} aria-busy={!isCurrent}>
        {answer && tab === "Changes" && (
          <TextDiff label="Dump diff" before={answer.before} after={answer.after} />
        )}
        {answer && tab === "As printed" && (
          <CodeEditor label="Dump" value={answer.text} wraps={look.value.wraps} />
        )}
      </div>
      {dump && !isEmbedded && (
        <div class="pane-note buttons take-away">
          <button
            disabled={!texts}
            onClick={() => openDump(scenario, index, texts?.text ?? "", "walk")}
          >
            Walk it
          </button>
          <button
            disabled={!texts}
            onClick={() => openDump(scenario, index, texts?.text ?? "", "rewrite")}
          >
            Rewrite it
          </button>
          <button
            disabled={!input || !dump.argument}
            title="On the IR that the pass was given, if the log has that. The log does not have the pass's options."
            onClick={() => runPass(scenario, index, dump, input || "")}
          >
            Run its pass here
          </button>
          <span class="grow" />
          <button
            title="Leaves only this dump and what it is compared with, so that it fits in a link"
            onClick={() => void keepOnly(scenario, [index])}
          >
            Keep only this
          </button>
        </div>
      )}
    </div>
  );
}
