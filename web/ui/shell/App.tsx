import { IrEditor } from "../editor/index.js";
import { activeRun, currentStep, edit, goToStep, scenario } from "../state/index.js";
import { VisitList } from "../walk/index.js";

export function App() {
  const { outline, walk } = activeRun.value?.trace ?? {};
  return (
    <main class="workspace">
      <IrEditor value={scenario.value.ir} onChange={(ir) => edit({ ir })} outline={outline} />
      {outline && walk && (
        <VisitList outline={outline} walk={walk} step={currentStep.value} onStep={goToStep} />
      )}
    </main>
  );
}
