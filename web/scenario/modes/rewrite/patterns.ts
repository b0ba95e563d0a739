import { PDLModule } from "../../../mlir/index.js";
import type { PatternFile } from "./settings.js";

/** Makes a PDLModule from a file of PDLL or PDL. */
export function compilePatterns({ name, language, source }: PatternFile): PDLModule {
  return language === "pdll" ? PDLModule.fromPDLL(source, name) : new PDLModule(source, name);
}
