find_package(GTest REQUIRED)

# Writers of test files, and the harness that the tests, fuzzers and benchmarks share.
file(GLOB support CONFIGURE_DEPENDS support/*.cpp formats/*/writers/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC replaytool_output replaytool::codecs)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(test_support replaytool_generated)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests ${tests})
target_link_libraries(unit_tests PRIVATE test_support GTest::gmock GTest::gtest_main)
target_precompile_headers(unit_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp>)
# Test code spends its time in the library, and compiles several times sooner like this.
target_compile_options(unit_tests PRIVATE -O0)
target_compile_options(test_support PRIVATE -O1)

# One program for each file: generators in tools/, and the fuzz targets.
file(GLOB tools CONFIGURE_DEPENDS tools/*.cpp)
foreach(file IN LISTS tools)
  get_filename_component(name ${file} NAME_WE)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE test_support)
endforeach()

if(REPLAYTOOL_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
  foreach(file IN LISTS fuzzers)
    get_filename_component(name ${file} NAME_WE)
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE test_support -fsanitize=fuzzer)
  endforeach()
endif()

if(REPLAYTOOL_BENCHMARKS)
  find_package(benchmark REQUIRED)
  file(GLOB benchmarks CONFIGURE_DEPENDS bench/*_bench.cpp)
  add_executable(benchmarks ${benchmarks})
  target_link_libraries(benchmarks PRIVATE test_support benchmark::benchmark_main)
endif()

# A family whose tests need more than this says so in its own folder.
file(GLOB extras CONFIGURE_DEPENDS formats/*/tests.cmake)
foreach(file IN LISTS extras)
  include(${file})
endforeach()
