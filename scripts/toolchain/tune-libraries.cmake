# LLVM's configure step includes this file. It builds with -Os whatever is not named here.

# An assertion names its file by the path inside LLVM's tree, and never by the build machine's.
cmake_path(GET CMAKE_SOURCE_DIR PARENT_PATH llvm_tree)
add_compile_options(
  "-ffile-prefix-map=${llvm_tree}/="
  "-ffile-prefix-map=${CMAKE_BINARY_DIR}/include/=llvm/include/"
  "-ffile-prefix-map=${CMAKE_BINARY_DIR}/tools/=")

# MLIR takes `size_t`, `long` and pointers to have 64 bits, and gives wrong results where they have
# 32. The link lowers the result to an ordinary module, which every browser runs.
add_compile_options(-sMEMORY64=2)

# WebAssembly's address 0 is ordinary memory, so a null pointer has to be checked for.
add_compile_options(-fsanitize=null -fsanitize-trap=null)

# Reading an empty std::optional, or past the end of a std::vector, traps. LLVM's own builds with
# assertions ask the same of libstdc++.
add_compile_definitions(_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST)

# Makes a target that holds a precompiled header, for other libraries to reuse.
function(add_precompiled_header name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "OPTIONS;FILES;MLIR")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT "${CMAKE_BINARY_DIR}/${name}.cpp")
  llvm_update_compile_flags(${name})
  add_dependencies(${name} mlir-generic-headers)
  get_target_property(includes obj.MLIRIR INCLUDE_DIRECTORIES)
  target_include_directories(${name} PRIVATE ${includes})
  target_compile_options(${name} PRIVATE ${ARG_OPTIONS} -fpch-instantiate-templates)
  list(TRANSFORM ARG_MLIR REPLACE "(.+)" "<mlir/\\1.h>")
  target_precompile_headers(${name} PRIVATE ${ARG_FILES} ${ARG_MLIR})
endfunction()

# Has the compiler inline methods of a class that is local to `source`. The names are mangled.
function(inline_methods source class)
  list(TRANSFORM ARGN REPLACE "(.+)" "-mllvm=-force-attribute=_ZN12_GLOBAL__N_1${class}\\1:alwaysinline"
    OUTPUT_VARIABLE options)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties("${llvm_tree}/mlir/lib/${source}"
    DIRECTORY "${llvm_tree}/mlir/lib/${folder}" PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()

function(tune_libraries)
  # Runs spend most of their time in these libraries, so they are compiled for speed.
  set(fast Support IR AsmParser Rewrite TransformUtils Presburger ValueBoundsOpInterface
    ControlFlowInterfaces FunctionInterfaces SideEffectInterfaces
    ArithDialect ControlFlowDialect FuncDialect SCFDialect)
  # These dialects are common in large modules too. The other dialects and the passes are most of
  # the download, so they are compiled for size.
  set(common Affine Bufferization Complex Index Linalg Math MemRef Tensor UB Vector)
  list(TRANSFORM fast PREPEND MLIR)
  list(TRANSFORM common REPLACE "(.+)" "MLIR\\1Dialect")

  # Parsing the same headers again for each source would be most of the time that the build takes.
  set(core_headers
    Bytecode/BytecodeOpInterface IR/Builders IR/BuiltinOps IR/BuiltinTypes IR/DialectImplementation
    IR/Matchers IR/OpImplementation IR/PatternMatch IR/TypeUtilities
    Interfaces/ControlFlowInterfaces Interfaces/FunctionInterfaces Interfaces/InferTypeOpInterface
    Interfaces/SideEffectInterfaces)
  set(dialect_headers
    Dialect/Affine/IR/AffineOps Dialect/Arith/IR/Arith Dialect/Arith/Utils/Utils
    Dialect/Bufferization/IR/Bufferization Dialect/Complex/IR/Complex
    Dialect/ControlFlow/IR/ControlFlowOps Dialect/Func/IR/FuncOps Dialect/GPU/IR/GPUDialect
    Dialect/LLVMIR/LLVMDialect Dialect/Linalg/IR/Linalg Dialect/Math/IR/Math Dialect/MemRef/IR/MemRef
    Dialect/SCF/IR/SCF Dialect/Tensor/IR/Tensor Dialect/UB/IR/UBOps Dialect/Vector/IR/VectorOps
    Pass/Pass Pass/PassManager Transforms/DialectConversion Transforms/GreedyPatternRewriteDriver)
  set(quiet "${CMAKE_BINARY_DIR}/without-debug-output.h")
  add_precompiled_header(FastHeaders OPTIONS -O2 FILES ${quiet} MLIR ${core_headers})
  add_precompiled_header(CoreHeaders FILES ${quiet} MLIR ${core_headers})
  add_precompiled_header(DialectHeaders FILES ${quiet} MLIR ${core_headers} ${dialect_headers})

  # These sources do not compile after the precompiled headers, and neither do those of PDLL's
  # syntax tree, which has its own `Type` and `Operation`.
  foreach(source IN ITEMS Dialect/SCF/Transforms/ForToWhile.cpp Dialect/Tensor/IR/TensorOps.cpp
      Support/TypeID.cpp)
    cmake_path(GET source PARENT_PATH folder)
    set_source_files_properties("${llvm_tree}/mlir/lib/${source}"
      DIRECTORY "${llvm_tree}/mlir/lib/${folder}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  endforeach()

  # This source has no assertion of its own. With assertions on, it climbs to the enclosing function
  # before each attempt of a pattern, only to have something to print under `-debug`.
  set_source_files_properties("${llvm_tree}/mlir/lib/Rewrite/PatternApplicator.cpp"
    DIRECTORY "${llvm_tree}/mlir/lib/Rewrite"
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -DNDEBUG)

  foreach(source IN ITEMS Dialect/Tosa/Transforms/TosaValidation.cpp Pass/PassStatistics.cpp)
    cmake_path(GET source PARENT_PATH folder)
    set_source_files_properties("${llvm_tree}/mlir/lib/${source}"
      DIRECTORY "${llvm_tree}/mlir/lib/${folder}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON
      COMPILE_OPTIONS "-include;${CMAKE_BINARY_DIR}/as-on-native-hosts.h")
  endforeach()

  # These functions call each other at every level of nesting. Inlined, they share one frame, and the
  # deepest IR that is allowed fits on a browser's stack.
  inline_methods(AsmParser/Parser.cpp 15OperationParser 10parseBlockERPN4mlir5BlockE
    14parseBlockBodyEPN4mlir5BlockE 14parseOperationEv 21parseGenericOperationEv)
  inline_methods(IR/AsmPrinter.cpp 16OperationPrinter 5printEPN4mlir5BlockEbb
    27printFullOpWithIndentAndLocEPN4mlir9OperationE 11printFullOpEPN4mlir9OperationE)

  target_compile_options(LLVMSupport PRIVATE -O2)
  get_property(libraries GLOBAL PROPERTY MLIR_ALL_LIBS)
  list(REMOVE_DUPLICATES libraries)
  foreach(library IN LISTS libraries)
    if(NOT TARGET obj.${library})
      continue()
    endif()
    get_target_property(folder ${library} SOURCE_DIR)
    if(library IN_LIST fast)
      target_compile_options(obj.${library} PRIVATE -O2)
      target_precompile_headers(obj.${library} REUSE_FROM FastHeaders)
    elseif(folder MATCHES "/mlir/lib/(Dialect|Conversion|Target)/")
      if(NOT library IN_LIST common)
        target_compile_options(obj.${library} PRIVATE -Oz)
      endif()
      target_precompile_headers(obj.${library} REUSE_FROM DialectHeaders)
    elseif(NOT library MATCHES "^MLIRPDLL(AST|ODS)$")
      target_precompile_headers(obj.${library} REUSE_FROM CoreHeaders)
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL tune_libraries)
