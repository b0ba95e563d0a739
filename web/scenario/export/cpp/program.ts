import { MLIR_VERSION } from "../../../constants.js";
import type { Scenario } from "../../schema.js";
import type { Outline } from "../../trace.js";
import { comment, fileOf, indent, quote, textOf, unusedWord, type Code } from "../code.js";
import { introduction, type Subject } from "../subject.js";
import { setUpContext } from "./context.js";
import { Needs } from "./needs.js";
import { gatherPdl } from "./pdl.js";
import { rewriteCode } from "./rewrite.js";
import { walkCode } from "./walk.js";

const HEADERS = ["mlir/IR/BuiltinOps.h", "mlir/Parser/Parser.h", "llvm/Support/SourceMgr.h"];

function constant(name: string, text: string): string {
  const declaration = `static constexpr StringLiteral ${name} =`;
  // A compiler may change or refuse control characters in a raw string.
  if (/[^\t\n -~\P{ASCII}]/u.test(text)) {
    const lines = text.split(/(?<=\n)/).map((line) => `\n    ${quote(line)}`);
    return `${declaration} StringLiteral::withInnerNUL(${lines.join("")});`;
  }
  const delimiter = unusedWord("ir", (text.match(/\)ir\d*"/g) ?? []).join());
  return `${declaration}\nR"${delimiter}(${text})${delimiter}";`;
}

function usage({ scenario: { mode, rewrite }, fileName }: Subject): Code {
  const [major = "", minor = ""] = MLIR_VERSION.split(".");
  const release = `${major}.${minor}`;
  return [
    `With MLIR ${release} installed in $MLIR, build and run it by:`,
    `  clang++ -std=c++17 -isystem "$MLIR/include" ${fileName} -o ${mode} -L"$MLIR/lib" -Wl,-rpath,"$MLIR/lib" -l:libMLIR.so.${release} -lLLVM && ./${mode}`,
    mode === "rewrite" &&
      rewrite.check &&
      "For the checks after each step, build MLIR with MLIR_ENABLE_EXPENSIVE_PATTERN_API_CHECKS.",
  ];
}

function parseInput({ scenario, verifies }: Subject, needs: Needs): Code {
  // parseSourceString always verifies the module that it adds, and keeps no lines.
  if (scenario.mode === "walk" || !verifies) needs.use("parse");
  const usesOwnParser = needs.uses("parse");
  return [
    "FallbackAsmResourceMap resources;",
    `ParserConfig config(&context, /*verifyAfterParse=*/${String(verifies)}, &resources);`,
    `OwningOpRef<ModuleOp> module = ${usesOwnParser ? "parse(config)" : "parseSourceString<ModuleOp>(input, config)"};`,
    "if (!module)",
    "  return 1;",
  ];
}

/** The function that does the work, and the lines of `main` that call it. */
function work({ scenario, failure }: Subject, needs: Needs): { definition: Code; call: Code } {
  if (scenario.mode === "walk") {
    const body = walkCode(scenario.walk, needs, true);
    return {
      definition: ["static void run(ModuleOp module) {", indent(body), "}"],
      call: [failure && "llvm::outs().SetUnbuffered();", "run(*module);", "return 0;"],
    };
  }
  const result = scenario.rewrite.driver === "greedy" ? "converged" : "success()";
  const body = [rewriteCode(scenario.rewrite, needs), `return ${result};`];
  return {
    definition: ["static LogicalResult run(ModuleOp module) {", indent(body), "}"],
    call: [
      "const LogicalResult result = run(*module);",
      "AsmState state(*module, OpPrintingFlags(), nullptr, &resources);",
      "module->print(llvm::outs(), state);",
      'llvm::outs() << "\\n";',
      "return failed(result);",
    ],
  };
}

export function cppProgram(subject: Subject): string {
  const { mode, rewrite } = subject.scenario;
  const needs = new Needs(subject.outline);
  const hasPatterns = mode === "rewrite" && rewrite.patterns.some(({ enabled }) => enabled);
  const pdl = hasPatterns ? gatherPdl(subject) : undefined;
  const { definition, call } = work(subject, needs);
  const main = [setUpContext(subject, pdl, needs), "", parseInput(subject, needs), call];
  const headers = [...new Set([...HEADERS, ...needs.headers])].sort();
  const includesOf = (project: string) =>
    headers.filter((header) => header.startsWith(project)).map((header) => `#include "${header}"`);
  return fileOf([
    comment("//", introduction(subject, usage(subject))),
    [includesOf("mlir"), includesOf("llvm")],
    "using namespace mlir;",
    constant("input", subject.ir),
    pdl && constant("pdlText", pdl.text),
    ...needs.helperCode,
    definition,
    ["int main() {", indent(main), "}"],
  ]);
}

export function cppSnippet(scenario: Scenario, outline: Outline | undefined): string {
  const needs = new Needs(outline);
  return textOf(
    scenario.mode === "walk"
      ? walkCode(scenario.walk, needs, false)
      : rewriteCode(scenario.rewrite, needs),
  );
}
