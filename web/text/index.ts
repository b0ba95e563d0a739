export { cleanText, type SetAside } from "./clean.js";
export { findLostByte } from "./encoding.js";
export { DIALECT_LIST, explainParseError } from "./explain.js";
export { findPieces, pieceText, type Piece } from "./pieces.js";
