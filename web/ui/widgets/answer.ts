import { useEffect, useRef, useState } from "preact/hooks";

/**
 * Returns the answer to a question that changes with `inputs`. One question is asked at a time, and
 * those that are overtaken are never asked, so scrubbing builds no queue. The last answer stays
 * until the next arrives.
 */
export function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[]) {
  const [answered, setAnswered] = useState<{ answer?: Answer; inputs?: unknown[] }>({});
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    const askIfWanted = async () => isWanted && setAnswered({ answer: await ask(), inputs });
    turn.current = turn.current.then(askIfWanted, askIfWanted);
    return () => void (isWanted = false);
  }, inputs);
  const isCurrent = inputs.every(
    (input, index) => answered.inputs && input === answered.inputs[index],
  );
  return { answer: answered.answer, isCurrent };
}
