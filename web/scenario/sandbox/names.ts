// The names that the library has, read from the library itself so that they cannot go out of date.

import * as library from "../../mlir/api.js";

export interface Member {
  name: string;
  isFunction: boolean;
  /** The classes that have it, for a member of instances. */
  owners: string[];
}

export interface LibraryNames {
  /** Each export, with its static members. */
  exports: (Member & { members: Member[] })[];
  /** The members of the instances of every class. */
  members: Member[];
}

/** JavaScript cannot tell these from the members that are published. */
const HIDDEN = new Set(
  "constructor prototype length related parentAs getLocation setLocation parts partsOf one lastOperation checkHasRoom insertion place pairsFor addCopy snapshot addUpstream materialize idsOf defaultLocation".split(
    " ",
  ),
);

/** These are fields, which no prototype has. */
const FIELDS = { context: "Operation", operation: "Module", target: "RewritePatternSet" };

function membersOf(holder: object, owner: string): Member[] {
  return Object.entries(Object.getOwnPropertyDescriptors(holder))
    .filter(([name]) => !HIDDEN.has(name) && !(name === "name" && typeof holder === "function"))
    .map(([name, { value }]) => ({
      name,
      isFunction: typeof value === "function",
      owners: [owner],
    }));
}

function inherited(prototype: object | null | undefined, owner: string): Member[] {
  if (!prototype || prototype === Object.prototype || prototype instanceof Error) return [];
  const above = Object.getPrototypeOf(prototype) as object | null;
  return [...membersOf(prototype, owner), ...inherited(above, owner)];
}

export function listLibrary(): LibraryNames {
  const entries = Object.entries(library) as [string, { prototype?: object }][];
  const members = new Map<string, Member>();
  const all = [
    ...entries.flatMap(([name, { prototype }]) => inherited(prototype, name)),
    ...Object.entries(FIELDS).map(([name, owner]) => ({
      name,
      isFunction: false,
      owners: [owner],
    })),
  ];
  for (const member of all) {
    const owners = new Set([...(members.get(member.name)?.owners ?? []), ...member.owners]);
    members.set(member.name, { ...member, owners: [...owners] });
  }
  return {
    exports: entries.map(([name, value]) => ({
      name,
      isFunction: /^[a-z]/.test(name),
      owners: [],
      members: membersOf(value, name),
    })),
    members: [...members.values()],
  };
}
