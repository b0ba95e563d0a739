export { cleanText, type SetAside } from "./clean.js";
export { explainParseError } from "./explain.js";
export { findPieces, pieceText, type Piece } from "./pieces.js";
