# The engine: a WebAssembly module under Emscripten, and otherwise a native library with its
# tests. scripts/lib/engine.js gives the variables that say where MLIR is.
cmake_minimum_required(VERSION 3.25)
project(mlir-walk-explorer CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(MLIR_INCLUDE_DIRS "" CACHE STRING "The headers of LLVM and MLIR, generated ones included")
set(MLIR_LIBRARIES "" CACHE FILEPATH "LLVM and MLIR compiled to WebAssembly")
set(MLIR_PASS_LIBRARIES "" CACHE FILEPATH "The same with the libraries of the passes")
set(MLIR_LIBRARY_DIR "" CACHE PATH "Where the native LLVM and MLIR are")
set(MLIR_SOURCE_DIR "" CACHE PATH "The source of MLIR")
set(MLIR_PREFIX_MAPS "" CACHE STRING "OLD=NEW for each folder whose name assertions must not show")
set(MLIR_TABLEGEN "" CACHE FILEPATH "The native mlir-tblgen")
set(MLIR_LINKED_DIALECTS "" CACHE STRING "The folder of each dialect to compile into the engine")
include(wasm/Generate.cmake)

include_directories(SYSTEM ${MLIR_INCLUDE_DIRS})
set(warnings -Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers)

# MLIR's headers have to agree with its libraries, which have assertions only in WebAssembly.
if(EMSCRIPTEN)
  list(TRANSFORM MLIR_PREFIX_MAPS PREPEND -ffile-prefix-map= OUTPUT_VARIABLE prefix_maps)
  add_compile_options(-O2 -fno-rtti -fno-exceptions -Wno-version-check -sSUPPORT_LONGJMP=wasm
    -ffile-prefix-map=${CMAKE_SOURCE_DIR}/= ${prefix_maps})
else()
  add_compile_definitions(NDEBUG)
  add_compile_options(-O0 -gline-tables-only)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
endif()

generate_dialects_header(${CMAKE_BINARY_DIR}/generated/Dialects.h)
file(GLOB engine_sources CONFIGURE_DEPENDS
  wasm/ir/*.cpp wasm/dialects/*.cpp wasm/observe/*.cpp wasm/walk/*.cpp wasm/rewrite/*.cpp
  wasm/library/*.cpp)
add_library(engine OBJECT ${engine_sources})
target_include_directories(engine PUBLIC wasm)
target_include_directories(engine SYSTEM PUBLIC ${CMAKE_BINARY_DIR}/generated)
target_compile_options(engine PUBLIC ${warnings} ${sanitizers})
target_link_options(engine PUBLIC ${sanitizers})
target_precompile_headers(engine PRIVATE
  <mlir/IR/AsmState.h> <mlir/IR/BuiltinOps.h> <mlir/IR/PatternMatch.h>
  <mlir/Transforms/GreedyPatternRewriteDriver.h> <llvm/ADT/SetVector.h> <deque>)
target_compile_options(engine PRIVATE -fpch-instantiate-templates)
wrap_symbols(engine)

if(EMSCRIPTEN)
  add_subdirectory(wasm/bindings)
  add_subdirectory(wasm/linked)
else()
  set(native_mlir ${MLIR_LIBRARY_DIR}/libMLIR.so.21.1 ${MLIR_LIBRARY_DIR}/libLLVM.so.21.1)
  add_subdirectory(tests/engine)
  add_subdirectory(tests/judge)
endif()
