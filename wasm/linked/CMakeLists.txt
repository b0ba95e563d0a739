# Compiles each folder of MLIR_LINKED_DIALECTS into the full engine.

# Is called by the CMakeLists.txt of such a folder. TABLEGEN takes any number of triples: a `.td`
# file, the generator of mlir-tblgen, and the name by which sources include the result.
function(link_dialect name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;INCLUDES;TABLEGEN")
  list(TRANSFORM ARG_INCLUDES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  set(search ${ARG_INCLUDES} ${MLIR_INCLUDE_DIRS})
  list(TRANSFORM search PREPEND -I)
  set(generated "")
  while(ARG_TABLEGEN)
    list(POP_FRONT ARG_TABLEGEN input generator included)
    cmake_path(ABSOLUTE_PATH input)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${included})
    cmake_path(GET output PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${output} DEPENDS ${input} DEPFILE ${output}.d
      COMMAND ${MLIR_TABLEGEN} ${generator} ${search} ${input} -o ${output} -d ${output}.d)
    list(APPEND generated ${output})
  endwhile()

  add_library(linked-${name} OBJECT EXCLUDE_FROM_ALL ${ARG_SOURCES} ${generated})
  target_include_directories(linked-${name} PRIVATE
    ${ARG_INCLUDES} ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_SOURCE_DIR}/wasm)
  target_compile_options(linked-${name} PRIVATE -Os -ffile-prefix-map=${CMAKE_BINARY_DIR}/=)
  foreach(flavour IN ITEMS release fast)
    target_link_libraries(full-${flavour} PRIVATE linked-${name})
  endforeach()
endfunction()

foreach(folder IN LISTS MLIR_LINKED_DIALECTS)
  cmake_path(GET folder FILENAME name)
  add_subdirectory(${folder} ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()
