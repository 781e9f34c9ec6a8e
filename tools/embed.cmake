# Writes the files of a folder as a table of host/native/files.h, which is named after the folder:
#   cmake -DFOLDER=/path/to/assets -DOUTPUT=assets.c -P tools/embed.cmake
get_filename_component(table "${FOLDER}" NAME)
file(GLOB names RELATIVE "${FOLDER}" "${FOLDER}/*")
list(FILTER names EXCLUDE REGEX "\\.md$|~$|^\\.")

# A compiler parses a long string many times faster than a list of its bytes.
set(arrays "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n")
set(entries "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "file_${name}" array)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${array}[] = \"${bytes}\";\n")
  string(APPEND entries "    {\"${name}\", ${array}, sizeof ${array} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}"
  "#include \"host/native/files.h\"\n${arrays}const tl_embedded tl_${table}_files[] = {\n${entries}    {0}};\n")
