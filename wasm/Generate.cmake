# What the build derives from the engine's sources.

# Writes Dialects.h, which registers the dialects and extensions of ir/dialects.json.
function(generate_dialects_header output)
  set(list_file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ir/dialects.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
  file(READ ${list_file} json)
  set(includes "")
  set(calls "")
  foreach(section IN ITEMS dialects extensions)
    string(JSON count LENGTH "${json}" ${section})
    math(EXPR last "${count} - 1")
    foreach(index RANGE ${last})
      string(JSON entry GET "${json}" ${section} ${index})
      string(JSON header GET "${entry}" header)
      string(APPEND includes "#include \"${header}\"\n")
      if(section STREQUAL "dialects")
        string(JSON name GET "${entry}" class)
        string(APPEND calls "  registry.insert<mlir::${name}>();\n")
      else()
        string(JSON name GET "${entry}" function)
        string(APPEND calls "  mlir::${name}(registry);\n")
      endif()
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT
    "${includes}\ninline void registerListedDialects(mlir::DialectRegistry &registry) {\n${calls}}\n")
endfunction()

# Has the linker route through their wrappers the functions that the sources of `target` name in
# the WRAP macro of ir/Wrap.h.
function(wrap_symbols target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} lines REGEX "^WRAP\\(")
    string(REGEX MATCHALL "\"[A-Za-z0-9_]+\"" symbols "${lines}")
    list(TRANSFORM symbols REPLACE "\"" "")
    if(symbols)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
      list(TRANSFORM symbols PREPEND "-Wl,--wrap=")
      target_link_options(${target} PUBLIC ${symbols})
    endif()
  endforeach()
endfunction()

# Writes a JavaScript library with a function for each line of `list_file`. A call of one ends the
# engine with the function's name, and any other symbol that is missing fails the link.
function(generate_left_out_library list_file output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
  file(STRINGS ${list_file} symbols REGEX "^_Z")
  list(TRANSFORM symbols REPLACE ".+" "  \\0: () => abort('it called \\0, which is not linked'),\n")
  list(JOIN symbols "" members)
  file(CONFIGURE OUTPUT ${output} CONTENT "addToLibrary({\n${members}});\n")
endfunction()
