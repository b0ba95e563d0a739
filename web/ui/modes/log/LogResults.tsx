import { ResultPanes } from "../../debugger/index.js";
import type { Run } from "../../state/index.js";
import { DumpDetail } from "./DumpDetail.js";
import { DumpList } from "./DumpList.js";

export function LogResults({ runs: [run] }: { runs: Run[] }) {
  const dumps = run?.trace.log?.dumps;
  if (!run || !dumps) return null;
  return (
    <ResultPanes
      runs={[run]}
      comparison={undefined}
      list={() => <DumpList run={run} dumps={dumps} />}
      detail={<DumpDetail run={run} dumps={dumps} />}
    />
  );
}
