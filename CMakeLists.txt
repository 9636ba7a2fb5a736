cmake_minimum_required(VERSION 3.25)
project(hnefatafl VERSION 0.1.0 DESCRIPTION "A server for 9x9 Viking chess bots" LANGUAGES CXX)

option(HNEFATAFL_PROGRAM "Build the program; without it, only fmt is needed" ON)
option(HNEFATAFL_PYTHON "Build the Python package" OFF)
option(HNEFATAFL_TESTS "Build the tests" OFF)
option(HNEFATAFL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

# A unity build: most of a file's compile time goes on templates that its neighbours instantiate too. So two files of one
# library cannot use the same name in their unnamed namespaces.
option(CMAKE_UNITY_BUILD "Compile the sources of each library as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, checkouts in different places share the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wnon-virtual-dtor)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives this warning wrongly for plain std::string concatenation.
  add_compile_options(-Wno-restrict)
endif()
# GCC takes a source that a unity build includes for a header, which this warning is meant for.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(HNEFATAFL_SANITIZE)
  # The vptr check opens a pipe, so it raises a false alarm in the test that uses up every descriptor.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # Instrumented code makes GCC give this warning wrongly for std::optional. The release build keeps it.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  # RapidJSON adds to a null pointer to learn that its stack is empty.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

add_compile_definitions(HNEFATAFL_VERSION="${PROJECT_VERSION}")

find_package(Threads REQUIRED)
find_package(fmt 9 QUIET)
if(NOT fmt_FOUND)
  message(FATAL_ERROR "The build needs the C++ library fmt, 9 or later. On Debian: apt install libfmt-dev")
endif()

add_subdirectory(engine)
if(HNEFATAFL_PYTHON)
  add_subdirectory(python)
endif()
if(NOT HNEFATAFL_PROGRAM)
  return()
endif()

find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(CURL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pistache REQUIRED IMPORTED_TARGET libpistache)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(rapidjson REQUIRED IMPORTED_TARGET RapidJSON)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_library(CAF_CORE_LIBRARY caf_core REQUIRED)
find_library(CAF_IO_LIBRARY caf_io REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(HTTP_PARSER_LIBRARY http_parser REQUIRED)

if(CMAKE_BUILD_TYPE STREQUAL "Release")
  # Only the engine's loops gain from -O3. With -O2 the rest is within a few per cent, and is compiled sooner.
  add_compile_options(-O2)
endif()

# Each folder includes only the engine and those above it.
add_subdirectory(events)
add_subdirectory(actors)
add_subdirectory(http)
add_subdirectory(cli)
include(cli/package/package.cmake)

if(HNEFATAFL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(HNEFATAFL_PYTHON)
    add_subdirectory(tests/python)
  endif()
endif()
