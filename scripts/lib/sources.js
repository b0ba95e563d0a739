// These functions find out which C++ sources include which headers.

import { existsSync, globSync, readFileSync } from "node:fs";
import path from "node:path";
import { projectRoot } from "./process.js";

/**
 * The compiler looks for the project's own headers in these folders, after the folder of the
 * source.
 */
export const INCLUDE_FOLDERS = ["wasm", "tests/judge"];

/** @param {string} pattern */
export const findFiles = (pattern) => globSync(pattern, { cwd: projectRoot }).sort();

/** @param {string} file */
export const readSource = (file) => readFileSync(path.join(projectRoot, file), "utf8");

/**
 * @param {string} file
 * @returns {string[]} the project's own headers that it names
 */
export function includesOf(file) {
  return Array.from(readSource(file).matchAll(/^#include "(.+)"/gm), ([, name = ""]) =>
    [path.dirname(file), ...INCLUDE_FOLDERS]
      .map((folder) => path.join(folder, name))
      .find((candidate) => existsSync(path.join(projectRoot, candidate))),
  ).filter((header) => header !== undefined);
}

/**
 * @template Node
 * @param {Iterable<Node>} start
 * @param {(node: Node) => Iterable<Node>} next
 * @returns {Set<Node>} `start`, and all that it leads to
 */
export function reachableFrom(start, next) {
  const reached = new Set(start);
  for (const node of reached) for (const other of next(node)) reached.add(other);
  return reached;
}

/**
 * @param {[string, string][]} includes each is a file, and a header that it includes
 * @returns {string[]} the includes that are part of a circle between folders
 */
export function findCircles(includes) {
  const edges = includes
    .map(([file, header]) => ({ file, header, from: path.dirname(file), to: path.dirname(header) }))
    .filter(({ from, to }) => from !== to);
  /** @param {string} folder */
  const next = (folder) => edges.filter(({ from }) => from === folder).map(({ to }) => to);
  return edges
    .filter(({ from, to }) => reachableFrom([to], next).has(from))
    .map(({ file, header }) => `${file} includes ${header}`);
}
