// The shape of a walk's callback, which is the same in every language.

import { ACTIONS, uses, type Action, type Rules, type Selector } from "./selector.js";

/** One `if` of the callback. */
export interface Branch {
  condition: string;
  actions: Action[];
}

export interface Callback {
  /** Conditions to be kept in variables, named after their actions, before anything is done. */
  variables: { name: Action; condition: string }[];
  branches: Branch[];
}

/**
 * Conditions are tested where they are needed, unless they count their matches, would be tested
 * on what has been erased, or are wanted for the line that a whole program prints.
 */
export function planCallback(
  rules: Rules,
  spell: (selector: Selector) => string,
  printsVisits: boolean,
): Callback {
  const used = ACTIONS.flatMap((name) => {
    const selector = rules[name];
    return selector ? [{ name, condition: spell(selector), counts: uses(selector, "nth") }] : [];
  });
  const [first, second] = used;
  const erasesAndReturns = rules.erase !== undefined && second !== undefined;
  if (!printsVisits && !used.some(({ counts }) => counts)) {
    if (!erasesAndReturns) {
      const branches = used.map(({ name, condition }) => ({ condition, actions: [name] }));
      return { variables: [], branches };
    }
    if (used.length === 2 && first?.condition === second.condition) {
      const branch = { condition: second.condition, actions: used.map(({ name }) => name) };
      return { variables: [], branches: [branch] };
    }
  }
  const branches = used.map(({ name }) => ({ condition: name, actions: [name] }));
  return { variables: used, branches };
}

/**
 * Nothing comes after a branch that is always taken and returns.
 * @param truth how the language spells true
 */
export function reachable(branches: Branch[], truth: string) {
  const last = branches.findIndex(
    ({ condition, actions }) => condition === truth && actions.at(-1) !== "erase",
  );
  return { reached: branches.slice(0, last < 0 ? undefined : last + 1), goesOn: last < 0 };
}
