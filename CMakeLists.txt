cmake_minimum_required(VERSION 3.22)
project(replaytool VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Opens any game replay and tells a person or a script what is in it")

option(REPLAYTOOL_CLI "Build the replaytool program" ${PROJECT_IS_TOP_LEVEL})
option(REPLAYTOOL_STATIC "Link the program statically, which also makes it start sooner" ON)
option(REPLAYTOOL_UNITY "Compile the sources of each folder as one unit" ON)
option(REPLAYTOOL_TESTS "Build the tests" OFF)
option(REPLAYTOOL_FUZZ "Instrument everything for libFuzzer (with REPLAYTOOL_TESTS and Clang)" OFF)
option(REPLAYTOOL_WERROR "Treat compiler warnings as errors" OFF)
set(REPLAYTOOL_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/generate.cmake)

add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(REPLAYTOOL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
