# Included by LLVM's configure step, which builds everything else with -Os.
function(tune_libraries)
  # Most of the run time.
  target_compile_options(LLVMSupport PRIVATE -O2)
  foreach(library IN ITEMS Support IR AsmParser Rewrite TransformUtils SideEffectInterfaces)
    target_compile_options(obj.MLIR${library} PRIVATE -O2)
  endforeach()

  # Most of the download, and seldom most of a large module.
  foreach(dialect IN ITEMS
      AMDGPU AMX ArmNeon ArmSME ArmSVE Async EmitC GPU LLVM MLProgram MPI Mesh NVGPU NVVM OpenMP
      ROCDL SPIRV Shape SparseTensor Tosa Transform X86Vector XeGPU XeVM)
    target_compile_options(obj.MLIR${dialect}Dialect PRIVATE -Oz)
  endforeach()
  foreach(dialect IN ITEMS Affine Bufferization GPU Linalg MemRef SCF Tensor Vector)
    target_compile_options(obj.MLIR${dialect}TransformOps PRIVATE -Oz)
  endforeach()
endfunction()

# Parsing the same headers again would be a quarter of the time that the dialects take to compile.
function(precompile_common_headers)
  file(CONFIGURE OUTPUT CommonHeaders.cpp CONTENT "")
  add_library(CommonHeaders OBJECT "${CMAKE_BINARY_DIR}/CommonHeaders.cpp")
  llvm_update_compile_flags(CommonHeaders)
  add_dependencies(CommonHeaders mlir-generic-headers)
  get_target_property(includes obj.MLIRIR INCLUDE_DIRECTORIES)
  target_include_directories(CommonHeaders PRIVATE ${includes})
  foreach(header IN ITEMS
      Bytecode/BytecodeOpInterface IR/Builders IR/BuiltinOps IR/BuiltinTypes
      IR/DialectImplementation IR/Matchers IR/OpImplementation IR/PatternMatch IR/TypeUtilities
      Interfaces/ControlFlowInterfaces Interfaces/FunctionInterfaces
      Interfaces/InferTypeOpInterface Interfaces/SideEffectInterfaces)
    target_precompile_headers(CommonHeaders PRIVATE "<mlir/${header}.h>")
  endforeach()

  get_property(dialects GLOBAL PROPERTY MLIR_DIALECT_LIBS)
  get_property(extensions GLOBAL PROPERTY MLIR_EXTENSION_LIBS)
  foreach(library IN LISTS dialects extensions)
    if(TARGET obj.${library})
      target_precompile_headers(obj.${library} REUSE_FROM CommonHeaders)
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL tune_libraries)
cmake_language(DEFER CALL precompile_common_headers)
