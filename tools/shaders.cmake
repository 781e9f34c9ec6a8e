# Writes each file of shaders_es/ as a tl_shader of render/gl/shaders.h:
#   cmake -DOUTPUT=shaders.c -P tools/shaders.cmake
# They are separate objects, so the linker keeps only those that a module draws with. Comments and
# indentation are removed, and the lines keep their numbers. A file at the top of the folder wins
# over one of the same name in a subfolder.
get_filename_component(folder "${CMAKE_CURRENT_LIST_DIR}/../shaders_es" ABSOLUTE)
file(GLOB paths "${folder}/*")
file(GLOB nested "${folder}/*/*")
list(APPEND paths ${nested})
list(FILTER paths INCLUDE REGEX "/[^./][^/]*\\.(vert|frag|glsl)$")

set(declarations "")
set(definitions "")
foreach(path IN LISTS paths)
  get_filename_component(name "${path}" NAME)
  string(MAKE_C_IDENTIFIER "tl_${name}" symbol)
  if(seen_${symbol})
    continue()
  endif()
  set(seen_${symbol} TRUE)
  file(READ "${path}" text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")

  string(REGEX MATCHALL "#include \"[^\"]+" directives "${text}")
  set(includes "")
  foreach(directive IN LISTS directives)
    string(REPLACE "#include \"" "tl_" included "${directive}")
    string(MAKE_C_IDENTIFIER "${included}" included)
    string(APPEND includes "&${included}, ")
  endforeach()

  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND declarations "extern const tl_shader ${symbol};\n")
  string(APPEND definitions "const tl_shader ${symbol} = {\"${name}\", (const char[]){${bytes}0},\n"
                            "    (const tl_shader *const[]){${includes}0}};\n")
endforeach()
# This is the folder that `tellurion view` watches for saved shaders. The linker drops it from the
# wasm modules.
string(HEX "${folder}" hex)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
string(APPEND definitions "const char tl_shader_folder[] = \"${bytes}\";\n")
file(WRITE "${OUTPUT}" "#include \"render/gl/shaders.h\"\n${declarations}${definitions}")
