find_package(GTest REQUIRED)

# conda-forge's MLIR lacks this library.
file(GLOB pdll_parser_sources ${MLIR_SOURCE_DIR}/lib/Tools/PDLL/Parser/*.cpp)
add_library(pdll-parser STATIC ${pdll_parser_sources})

# The drivers are linked statically, because only then can the linker wrap their calls.
set(static_mlir MLIRTransformUtils MLIRPDLLCodeGen MLIRPDLLAST MLIRPDLLODS MLIRTableGen LLVMTableGen)
list(TRANSFORM static_mlir REPLACE "(.+)" "${MLIR_LIBRARY_DIR}/lib\\1.a")

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(engine-tests ${test_sources})
target_precompile_headers(engine-tests REUSE_FROM engine)
target_link_libraries(engine-tests PRIVATE
  engine all-dialects pdll-parser ${static_mlir} ${native_mlir} GTest::gtest_main)
