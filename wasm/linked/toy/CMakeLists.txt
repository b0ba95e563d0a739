# The dialect of chapter 7 of MLIR's Toy tutorial, compiled from LLVM's source tree.
set(toy ${MLIR_SOURCE_DIR}/examples/toy/Ch7)

link_dialect(toy
  SOURCES
    Register.cpp
    ${toy}/mlir/Dialect.cpp
    ${toy}/mlir/LowerToAffineLoops.cpp
    ${toy}/mlir/LowerToLLVM.cpp
    ${toy}/mlir/ShapeInferencePass.cpp
    ${toy}/mlir/ToyCombine.cpp
  INCLUDES ${toy}/include
  TABLEGEN
    ${toy}/include/toy/Ops.td -gen-op-decls toy/Ops.h.inc
    ${toy}/include/toy/Ops.td -gen-op-defs toy/Ops.cpp.inc
    ${toy}/include/toy/Ops.td -gen-dialect-decls toy/Dialect.h.inc
    ${toy}/include/toy/Ops.td -gen-dialect-defs toy/Dialect.cpp.inc
    ${toy}/include/toy/ShapeInferenceInterface.td -gen-op-interface-decls
      toy/ShapeInferenceOpInterfaces.h.inc
    ${toy}/include/toy/ShapeInferenceInterface.td -gen-op-interface-defs
      toy/ShapeInferenceOpInterfaces.cpp.inc
    ${toy}/mlir/ToyCombine.td -gen-rewriters ToyCombine.inc)
