# What the build derives from the engine's sources.

# Writes CoreDialects.h, which registers the core's dialects and extensions of ir/dialects.json, and
# names the other dialects.
function(generate_dialects_header output)
  set(list_file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ir/dialects.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
  file(READ ${list_file} json)
  foreach(section IN ITEMS dialects extensions)
    string(JSON count LENGTH "${json}" ${section})
    math(EXPR last "${count} - 1")
    foreach(index RANGE ${last})
      string(JSON entry GET "${json}" ${section} ${index})
      string(JSON is_core ERROR_VARIABLE no_such_field GET "${entry}" isCore)
      if(is_core)
        string(JSON header GET "${entry}" header)
        string(APPEND includes "#include \"${header}\"\n")
      endif()
      if(is_core AND section STREQUAL "dialects")
        string(JSON name GET "${entry}" class)
        string(APPEND calls "  registry.insert<mlir::${name}>();\n")
      elseif(is_core)
        string(JSON name GET "${entry}" function)
        string(APPEND calls "  mlir::${name}(registry);\n")
      elseif(section STREQUAL "dialects")
        string(JSON name GET "${entry}" namespace)
        string(APPEND absent "\"${name}\", ")
      endif()
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "${includes}
inline constexpr const char *absentDialects[] = {${absent}};
inline void registerCoreDialects(mlir::DialectRegistry &registry) {\n${calls}}\n")
endfunction()

# Has the linker route through their wrappers the functions that the sources of `target` name in
# the WRAP macro of hooks/Wrap.h.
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

# Writes a JavaScript library with a function for each line of `list_file`, which ends the engine
# by a call of `handler`. Any other symbol that is missing fails the link.
function(generate_left_out_library list_file handler output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
  file(STRINGS ${list_file} symbols REGEX "^[^#]")
  list(TRANSFORM symbols REPLACE ".+" "  \\0: () => ${handler}('it called \\0, which is not linked'),\n")
  list(JOIN symbols "" members)
  file(CONFIGURE OUTPUT ${output} CONTENT "addToLibrary({\n${members}});\n")
endfunction()
