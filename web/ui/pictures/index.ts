import { lazy } from "../widgets/index.js";

export { pictureAsSvg } from "./svg.js";
export type { PictureProps } from "./TreeDrawing.js";
export { TreePicture, wholeTree } from "./TreePicture.js";

export const FlowGraph = lazy(async () => (await import("./FlowGraph.js")).FlowGraph);
