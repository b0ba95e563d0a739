# The engine: a WebAssembly module under Emscripten, and otherwise a native library with its
# tests. scripts/lib/engine.js gives the variables that say where MLIR is.
cmake_minimum_required(VERSION 3.25)
project(mlir-walk-explorer CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(MLIR_INCLUDE_DIRS "" CACHE STRING "The headers of LLVM and MLIR, generated ones included")
set(MLIR_LIBRARIES "" CACHE FILEPATH "LLVM and MLIR compiled to WebAssembly")
set(MLIR_LIBRARY_DIR "" CACHE PATH "Where the native LLVM and MLIR are")
set(MLIR_SOURCE_DIR "" CACHE PATH "The source of MLIR")

# MLIR is built without assertions, and its headers have to agree.
add_compile_definitions(NDEBUG)
include_directories(SYSTEM ${MLIR_INCLUDE_DIRS})
set(warnings -Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers)

if(EMSCRIPTEN)
  add_compile_options(-O2 -fno-rtti -fno-exceptions -Wno-version-check)
else()
  add_compile_options(-O0 -gline-tables-only)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
endif()

file(GLOB engine_sources CONFIGURE_DEPENDS
  wasm/ir/*.cpp wasm/walk/*.cpp wasm/rewrite/*.cpp wasm/library/*.cpp)
add_library(engine OBJECT ${engine_sources})
target_include_directories(engine PUBLIC wasm)
target_compile_options(engine PUBLIC ${warnings} ${sanitizers})
target_link_options(engine PUBLIC ${sanitizers})
target_precompile_headers(engine PRIVATE
  <mlir/IR/AsmState.h> <mlir/IR/BuiltinOps.h> <mlir/IR/PatternMatch.h>)

# The calls that wasm/rewrite/Interposition.h describes.
set(interposition wasm/rewrite/Interposition.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${interposition})
file(READ ${interposition} wrappers)
string(REGEX MATCHALL "_ZN4mlir[A-Za-z0-9_]+" wrapped_symbols "${wrappers}")
list(TRANSFORM wrapped_symbols PREPEND "-Wl,--wrap=")
target_link_options(engine PUBLIC ${wrapped_symbols})

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS wasm/bindings/*.cpp)
  add_executable(module ${binding_sources})
  set_target_properties(module PROPERTIES OUTPUT_NAME engine)
  target_compile_options(module PRIVATE -Os)
  target_compile_definitions(module PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  target_link_libraries(module PRIVATE engine ${MLIR_LIBRARIES} embind)
  target_link_options(module PRIVATE
    -fno-rtti -Wno-version-check --emit-tsd engine.d.ts
    # Similar functions compress best when they stay whole and stand together. The symbol map keeps
    # their names until they are sorted, and a link with -Oz would sort them again, by use.
    -O2 --emit-symbol-map
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=12,-Oz,--reorder-functions-by-name
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
    # The transform dialect's operations refer to every transformation that MLIR has. Nothing here
    # applies them, so these are left out, and a call of one would trap.
    -Wl,--unresolved-symbols=ignore-all
    # The page's content security policy forbids eval.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sINITIAL_MEMORY=48MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    # With the stack at the bottom of memory, its overflow traps and overwrites nothing.
    -sSTACK_SIZE=16MB -Wl,--stack-first)
else()
  set(native_mlir ${MLIR_LIBRARY_DIR}/libMLIR.so.21.1 ${MLIR_LIBRARY_DIR}/libLLVM.so.21.1)
  add_subdirectory(tests/engine)
  add_subdirectory(tests/judge)
endif()
