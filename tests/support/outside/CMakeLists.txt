cmake_minimum_required(VERSION 3.18)
project(solstice C)

find_package(tellurion REQUIRED)
add_executable(solstice solstice.c)
target_link_libraries(solstice tellurion::core)
