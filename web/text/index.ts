export { cleanText, type SetAside } from "./clean.js";
export { findLostByte } from "./encoding.js";
export { DIALECT_LIST, explainParseError, isSlipFor } from "./explain.js";
export { findPieces, isLogOfDumps, pieceText, SPLIT_MARKER, type Piece } from "./pieces.js";
