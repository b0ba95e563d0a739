file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
add_library(bindings OBJECT ${binding_sources})
target_compile_options(bindings PUBLIC -Os)
target_compile_definitions(bindings PUBLIC EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
target_link_libraries(bindings PUBLIC engine)
wrap_symbols(bindings)

# Adds the targets `<name>-release` and `<name>-fast`, which link the same objects. The fast link
# leaves out Binaryen, and takes seconds in place of minutes.
function(add_engine name)
  set(left_out ${CMAKE_CURRENT_BINARY_DIR}/${name}-left-out.js)
  generate_left_out_library(${CMAKE_CURRENT_SOURCE_DIR}/${name}-left-out.txt ${left_out})
  foreach(flavour IN ITEMS release fast)
    set(target ${name}-${flavour})
    add_executable(${target} EXCLUDE_FROM_ALL)
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name}
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/${flavour}
      LINK_DEPENDS ${left_out})
    target_link_libraries(${target} PRIVATE engine bindings ${ARGN} embind)
    target_link_options(${target} PRIVATE
      -fno-rtti -Wno-version-check --emit-tsd ${name}.d.ts --js-library ${left_out}
      -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sASSERTIONS=0
      -sSUPPORT_LONGJMP=wasm -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore
      # A failed link names every missing symbol, as the list of those left out spells it.
      -Wl,--error-limit=0 -Wl,--no-demangle
      # The page's content security policy forbids eval.
      -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
      -sINITIAL_MEMORY=48MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
      # With the stack at the bottom of memory, its overflow traps and overwrites nothing.
      -sSTACK_SIZE=16MB -Wl,--stack-first)
  endforeach()
  target_link_options(${name}-fast PRIVATE -O1)
endfunction()

add_engine(engine ${MLIR_LIBRARIES})
# Similar functions compress best when they stay whole and stand together. The symbol map keeps
# their names until they are sorted, and a link with -Oz would sort them again, by use.
target_link_options(engine-release PRIVATE -O2 --emit-symbol-map
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=12,-Oz,--reorder-functions-by-name)

file(GLOB pass_sources CONFIGURE_DEPENDS ../passes/*.cpp passes/*.cpp)
add_library(passes OBJECT EXCLUDE_FROM_ALL ${pass_sources})
target_compile_options(passes PRIVATE -Os)
target_compile_definitions(passes PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
target_link_libraries(passes PUBLIC engine)
target_precompile_headers(passes PRIVATE
  <mlir/IR/AsmState.h> <mlir/IR/BuiltinOps.h> <mlir/Pass/Pass.h> <mlir/Pass/PassManager.h>
  <mlir/Transforms/DialectConversion.h>)
target_compile_options(passes PRIVATE -fpch-instantiate-templates)
wrap_symbols(passes)
add_engine(passes passes ${MLIR_PASS_LIBRARIES})
# Binaryen's time grows with the module, and this one is fetched once, by those who ask for it.
target_link_options(passes-release PRIVATE -O1 -Wl,--strip-debug,--compress-relocations)
