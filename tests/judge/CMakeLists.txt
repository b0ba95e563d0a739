# Plain programs over native MLIR, which share no code with the engine.
add_library(all-dialects OBJECT AllDialects.cpp)
target_link_libraries(all-dialects PUBLIC ${MLIR_LIBRARY_DIR}/libMLIR.so ${native_llvm})

add_executable(judge Judge.cpp)
target_compile_options(judge PRIVATE ${warnings})
target_link_libraries(judge PRIVATE all-dialects)

add_executable(plain-opt Opt.cpp)
target_compile_options(plain-opt PRIVATE ${warnings})
target_link_libraries(plain-opt PRIVATE all-dialects)

add_executable(native-bench ../bench/Native.cpp)
target_include_directories(native-bench PRIVATE .)
target_compile_options(native-bench PRIVATE -O3 ${warnings})
target_link_libraries(native-bench PRIVATE all-dialects)
