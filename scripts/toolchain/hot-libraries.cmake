# Included by LLVM's configure step. The dialects are most of the download and are built for size;
# these libraries are most of the run time and are built for speed.
function(optimise_hot_libraries)
  foreach(library IN ITEMS
      LLVMSupport obj.MLIRSupport obj.MLIRIR obj.MLIRAsmParser obj.MLIRRewrite
      obj.MLIRTransformUtils obj.MLIRSideEffectInterfaces)
    target_compile_options(${library} PRIVATE -O2)
  endforeach()
endfunction()
cmake_language(DEFER CALL optimise_hot_libraries)
