# The simulations run under the sanitizers but give the fuzzer no coverage feedback, and only the
# readers have their comparisons traced. Instrumenting more would make each run several times
# slower.
set(steering ${core_sources} ${PROJECT_SOURCE_DIR}/src/formats/image.c
    ${PROJECT_SOURCE_DIR}/src/formats/terrain/height_image.c)
list(FILTER steering EXCLUDE REGEX "/src/sim/")
set(untraced ${steering})
list(FILTER untraced EXCLUDE REGEX "/src/(base|formats)/|/param[a-z_]*\\.c$")
set_property(SOURCE ${steering} DIRECTORY ${PROJECT_SOURCE_DIR}
             PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
set_property(SOURCE ${untraced} DIRECTORY ${PROJECT_SOURCE_DIR}
             APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
# stb_image lets integers overflow on a damaged JPEG. It also copies zero bytes to NULL + 0 for a
# valid PNG whose first chunk of pixels is empty. Those UBSan checks are off for it, but ASan still
# checks every access.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/formats/stb_image.c DIRECTORY ${PROJECT_SOURCE_DIR}
             PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link
                      -fno-sanitize=shift,signed-integer-overflow,pointer-overflow,nonnull-attribute)

add_executable(fuzz main.c input.c exercise.c targets.c)
target_link_libraries(fuzz tellurion_image -fsanitize=fuzzer)
target_compile_options(fuzz PRIVATE -Wno-unused-parameter)
