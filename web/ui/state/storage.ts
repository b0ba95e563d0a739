type Area = "localStorage" | "sessionStorage";

const PREFIX = "mlir-walk-explorer:";

// A browser may refuse even to hand out the storage. What is kept here can be done without.

export function recall(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(area: Area, key: string, value: string | undefined): void {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, value);
  } catch {
    return;
  }
}
