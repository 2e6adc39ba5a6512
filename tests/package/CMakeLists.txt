# A program of a library user. With -DREPLAYTOOL_GIT=URL it fetches the sources; otherwise it finds an installation.
cmake_minimum_required(VERSION 3.22)
project(example CXX)

if(REPLAYTOOL_GIT)
  include(FetchContent)
  FetchContent_Declare(replaytool GIT_REPOSITORY ${REPLAYTOOL_GIT} GIT_TAG ${REPLAYTOOL_GIT_TAG})
  FetchContent_MakeAvailable(replaytool)
else()
  find_package(replaytool 1.0 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE replaytool::replaytool)
