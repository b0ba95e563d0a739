import { beforeEach, describe, expect, test } from "vitest";
import * as mlir from "../../web/index.js";
import { readCase } from "../support/engine.js";

const {
  applyPatternsAndFoldGreedily: applyGreedily,
  walkAndApplyPatterns,
  Module,
  PDLModule,
  RewritePatternSet,
} = mlir;

let module;
beforeEach(() => {
  module = Module.parse(readCase("rewrite/add.mlir"));
  return () => module.dispose();
});

const into = (name) => (op, rewriter) =>
  rewriter.replaceOp(op, rewriter.create(name, { operands: op.operands }));
const onAdd = (pattern) => new RewritePatternSet().add("arith.addi", pattern).freeze();
const arithName = () => /arith\.(\w+)/.exec(String(module))[1];

test("the higher benefit goes first, and a truthy return is failure", () => {
  const patterns = new RewritePatternSet()
    .add("arith.addi", into("arith.subi"), 1)
    .add("arith.addi", into("arith.muli"), 2)
    .add("*", () => true, 3);
  applyGreedily(module, patterns.freeze());
  expect(arithName()).toBe("muli");
});

test("a frozen set ignores later additions and serves any module", () => {
  const patterns = new RewritePatternSet().add("arith.addi", into("arith.subi"));
  const frozen = patterns.freeze();
  patterns.add("arith.subi", into("arith.muli"));
  using other = Module.parse(String(module));
  for (const target of [module, other]) applyGreedily(target, frozen);
  expect([arithName(), String(other)]).toEqual(["subi", String(module)]);
});

test("a listener hears patterns and changes, under either driver", () => {
  const patterns = new RewritePatternSet()
    .add(
      "arith.addi",
      function picky(op, rewriter) {
        return rewriter.notifyMatchFailure(op, "not today");
      },
      2,
    )
    .add("arith.addi", function firstOperand(op, rewriter) {
      rewriter.replaceOp(op, [op.operands[0]]);
    })
    .freeze();
  for (const apply of [
    (target, options) => applyGreedily(target, patterns, {}, options),
    (target, options) => walkAndApplyPatterns(target, patterns, options),
  ]) {
    using target = Module.parse(String(module));
    const heard = [];
    const listener = {
      notifyPatternEnd: (name, succeeded) => heard.push(`${name} ${succeeded}`),
      notifyMatchFailure: (reason) => heard.push(reason),
      notifyOperationReplaced: (op, [value]) => heard.push(`replaced ${op.name} by ${value}`),
      notifyOperationModified: (op) => heard.push(`modified ${op.name}`),
      notifyOperationErased: (op) => heard.push(`erased ${op.name}`),
    };
    apply(target, { listener });
    expect(heard).toEqual([
      "not today",
      "picky false",
      "replaced arith.addi by %arg0",
      "modified func.return",
      "erased arith.addi",
      "firstOperand true",
    ]);
  }
});

test("an exception reaches the caller as the same object, and the module is still usable", () => {
  const error = new Error("mine");
  const fail = () => {
    throw error;
  };
  const pdl = PDLModule.fromPDLL(
    "Rewrite Boom(op: Op) -> Value;\nPattern => replace root: Op<arith.addi> with Boom(root);",
  );
  pdl.registerRewriteFunction("Boom", fail);
  for (const apply of [
    () => applyGreedily(module, onAdd(fail)),
    () => walkAndApplyPatterns(module, onAdd(fail)),
    () => applyGreedily(module, pdl.freeze()),
    () =>
      applyGreedily(
        module,
        onAdd(() => true),
        {},
        { listener: { notifyPatternBegin: fail } },
      ),
  ]) {
    expect(apply).toThrow(expect.toSatisfy((thrown) => thrown === error));
  }
  applyGreedily(module, onAdd(into("arith.muli")));
  expect(arithName()).toBe("muli");
});

test("throws without convergence", () => {
  expect(() => applyGreedily(module, onAdd(into("arith.muli")), { maxIterations: 1 })).toThrow(
    mlir.ConvergenceError,
  );
  expect(() =>
    applyGreedily(module, new RewritePatternSet().add("arith.muli", into("arith.muli")).freeze()),
  ).toThrow(/cycle/);
  expect(() => new mlir.GreedyRewriteConfig({ topDown: true })).toThrow('has no "topDown"');
});

test("a handle says which pattern erased it, and a rewriter ends with its pattern", () => {
  let kept;
  applyGreedily(
    module,
    onAdd(function toMul(op, rewriter) {
      kept = { op, rewriter };
      into("arith.muli")(op, rewriter);
    }),
  );
  expect(() => kept.op.name).toThrow("erased by pattern 'toMul'");
  expect(() => kept.rewriter.eraseOp(module.body.operations[0])).toThrow("only while its pattern");
});

test("a walk's callback may rewrite its own operation, but not one around it", () => {
  const rewriteFrom = (name, root) =>
    mlir.walkWithFilter(module.operation, [name], (op) =>
      applyGreedily(root(op), onAdd(into("arith.muli"))),
    );
  expect(() => rewriteFrom("arith.addi", (op) => op.parent)).toThrow("while a walk is inside");
  rewriteFrom("func.func", (op) => op);
  expect(arithName()).toBe("muli");
});

test.each([
  [
    "erasing what has uses",
    applyGreedily,
    (op, rewriter) => rewriter.eraseOp(op),
    "still has uses",
  ],
  [
    "erasing past the rewriter",
    applyGreedily,
    (op) => op.nextSibling.erase(),
    "behind the rewriter's back",
  ],
  [
    "replacing by too few values",
    applyGreedily,
    (op, rewriter) => rewriter.replaceOp(op, []),
    "with 0 value(s)",
  ],
  [
    "replacing by itself",
    applyGreedily,
    (op, rewriter) => rewriter.replaceOp(op, op),
    "erased along with it",
  ],
  [
    "erasing the next sibling under the walk driver",
    walkAndApplyPatterns,
    (op, rewriter) => rewriter.eraseOp(op.nextSibling),
    "saved as the next one to visit",
  ],
])("%s is a hazard, and changes nothing", (_name, apply, pattern, message) => {
  const before = String(module);
  expect(() => apply(module, onAdd(pattern))).toThrow(
    expect.objectContaining({ name: "HazardError", message: expect.stringContaining(message) }),
  );
  expect(String(module)).toBe(before);
});

describe("native PDL functions", () => {
  const PDL = `pdl.pattern @swap : benefit(1) {
    %lhs = pdl.operand
    %rhs = pdl.operand
    %types = pdl.types
    %root = pdl.operation "arith.addi"(%lhs, %rhs : !pdl.value, !pdl.value) -> (%types : !pdl.range<type>)
    pdl.apply_native_constraint "differ"(%lhs, %rhs : !pdl.value, !pdl.value)
    pdl.rewrite %root {
      %op, %value, %type, %attribute = pdl.apply_native_rewrite "make"(%root : !pdl.operation)
        : !pdl.operation, !pdl.value, !pdl.type, !pdl.attribute
      %made = pdl.result 0 of %op
      %new = pdl.operation "demo.new"(%made, %value : !pdl.value, !pdl.value) {"tag" = %attribute} -> (%type : !pdl.type)
      pdl.replace %root with %new
    }
  }`;

  function applyWith(make, differ = (_rewriter, _results, [lhs, rhs]) => lhs === rhs) {
    using source = Module.parse(PDL);
    const pdl = new PDLModule(source);
    pdl.registerConstraintFunction("differ", differ);
    pdl.registerRewriteFunction("make", make);
    applyGreedily(module, pdl.freeze());
  }

  test("take and give values, operations, types and attributes", () => {
    applyWith((rewriter, results, [root]) => {
      results.append(rewriter.create("arith.muli", { operands: root.operands }));
      results.append(root.operands[1]);
      results.append(root.result.type);
      results.append(mlir.StringAttr.get("hello", root.context));
    });
    expect(String(module)).toContain('"demo.new"(%0, %arg1) {tag = "hello"} : (i32, i32) -> i32');
  });

  test("a constraint that fails keeps the pattern from matching, and may change nothing", () => {
    applyWith(
      () => expect.unreachable(),
      () => true,
    );
    expect(arithName()).toBe("addi");
    expect(() =>
      applyWith(
        () => true,
        (_rewriter, _results, [lhs]) => lhs.setType("i1"),
      ),
    ).toThrow("cannot be changed from a listener or a constraint");
  });

  test("a rewrite that fails, or gives the wrong results, is a hazard", () => {
    expect(() => applyWith(() => true)).toThrow("the native rewrite 'make', which failed");
    expect(() => applyWith((_rewriter, results, [root]) => results.append(root))).toThrow(
      "(Operation, Value, Type, Attribute)",
    );
  });
});
