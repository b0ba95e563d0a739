export { cppProgram, cppSnippet } from "./program.js";
