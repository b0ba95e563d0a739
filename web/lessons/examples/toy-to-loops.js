// Lowers Toy's constants, transposes and arithmetic to affine loops over buffers.
export default function (patterns, mlir) {
  const { AffineMap, FloatAttr, IndexType, InsertionPoint, IntegerAttr, MemRefType } = mlir;
  const index = IndexType.get();

  patterns.target
    .addLegalDialect("affine", "arith", "builtin", "func", "memref")
    .addIllegalDialect("toy")
    .addDynamicallyLegalOp("toy.print", (op) => op.operands[0].type instanceof MemRefType);

  // A buffer for the result of `op`, which lives as long as its function runs.
  function allocate(op, rewriter) {
    const { shape, elementType } = op.result.type;
    const results = [MemRefType.get(shape, elementType)];
    rewriter.ip = InsertionPoint.atBlockBegin(op.block);
    const buffer = rewriter.create("memref.alloc", { results }).result;
    rewriter.ip = InsertionPoint.atBlockTerminator(op.block);
    rewriter.create("memref.dealloc", { operands: [buffer] });
    rewriter.ip = new InsertionPoint(op);
    return buffer;
  }

  const constant = (rewriter, value) =>
    rewriter.create("arith.constant", { attributes: { value } }).result;

  const load = (rewriter, buffer, at) =>
    rewriter.create("affine.load", {
      operands: [buffer, ...at],
      results: [buffer.type.elementType],
      attributes: { map: AffineMap.getIdentity(at.length) },
    }).result;

  const store = (rewriter, value, buffer, at) =>
    rewriter.create("affine.store", {
      operands: [value, buffer, ...at],
      attributes: { map: AffineMap.getIdentity(at.length) },
    });

  // Opens a loop from 0 to `size`, leaves the rewriter inside it, and gives its counter.
  function openLoop(rewriter, size) {
    const loop = rewriter.create("affine.for", {
      operands: [[], [], []],
      regions: 1,
      attributes: {
        lowerBoundMap: AffineMap.getConstant(0),
        upperBoundMap: AffineMap.getConstant(size),
        step: IntegerAttr.get(index, 1),
      },
    });
    const body = rewriter.createBlock(loop.regions[0], [index]);
    rewriter.ip = new InsertionPoint(rewriter.create("affine.yield"));
    return body.arguments[0];
  }

  function lowerToLoops(op, rewriter, elementAt) {
    const buffer = allocate(op, rewriter);
    const at = buffer.type.shape.map((size) => openLoop(rewriter, size));
    store(rewriter, elementAt(at), buffer, at);
    rewriter.replaceOp(op, buffer);
  }

  patterns.addConversion("toy.constant", function lowerConstant(op, adaptor, converter, rewriter) {
    const buffer = allocate(op, rewriter);
    const { shape, elementType } = buffer.type;
    const counters = Array.from({ length: Math.max(1, ...shape) }, (_, position) =>
      constant(rewriter, IntegerAttr.get(index, position)),
    );
    op.attributes.value.elements.forEach((element, offset) => {
      const at = [];
      for (const size of shape.toReversed()) {
        at.unshift(counters[offset % size]);
        offset = Math.floor(offset / size);
      }
      store(rewriter, constant(rewriter, FloatAttr.get(elementType, element)), buffer, at);
    });
    rewriter.replaceOp(op, buffer);
  });

  patterns.addConversion(
    "toy.transpose",
    function lowerTranspose(op, adaptor, converter, rewriter) {
      lowerToLoops(op, rewriter, (at) => load(rewriter, adaptor.operands[0], at.toReversed()));
    },
  );

  for (const [toy, arith] of Object.entries({ "toy.add": "arith.addf", "toy.mul": "arith.mulf" })) {
    patterns.addConversion(toy, (op, adaptor, converter, rewriter) =>
      lowerToLoops(op, rewriter, (at) => {
        const operands = adaptor.operands.map((buffer) => load(rewriter, buffer, at));
        return rewriter.create(arith, { operands }).result;
      }),
    );
  }

  patterns.addConversion("toy.print", function printBuffer(op, adaptor, converter, rewriter) {
    rewriter.modifyOpInPlace(op, () => op.setOperands(adaptor.operands));
  });

  patterns.addConversion("toy.func", function lowerFunction(op, adaptor, converter, rewriter) {
    const lowered = rewriter.create("func.func", { attributes: op.attributes, regions: 1 });
    rewriter.inlineRegionBefore(op.regions[0], lowered.regions[0]);
    rewriter.eraseOp(op);
  });

  patterns.addConversion("toy.return", function lowerReturn(op, adaptor, converter, rewriter) {
    rewriter.replaceOp(op, rewriter.create("func.return", { operands: adaptor.operands }));
  });
}
