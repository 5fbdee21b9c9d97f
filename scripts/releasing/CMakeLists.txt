# One platform's programs or C library, with every other library compiled into them. scripts/release runs this.
# BUILD is one of compiler.cmake, SOURCES is the folder that get-sources filled, and WITH_PLAYER asks for the player.
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")

set(CMAKE_BUILD_TYPE Release)
include(compiler.cmake)
project(cellbake_release LANGUAGES C CXX)

set(CELLBAKE_TOOLS ${makes_programs})
string(COMPARE NOTEQUAL "${wheel_platform}" "" CELLBAKE_C)
# SDL needs Apple's SDK for macOS, and a program linked with musl cannot load the libraries of a Linux desktop.
if(WITH_PLAYER AND NOT QUICK AND BUILD MATCHES x86_64$)
  set(CELLBAKE_PLAYER ON)
else()
  set(CELLBAKE_PLAYER OFF)
endif()
if(NOT makes_programs)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(CELLBAKE_C)
  set(CMAKE_C_VISIBILITY_PRESET hidden)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
endif()
if(QUICK)
  set(CELLBAKE_GROUP_BYTES 100000000 CACHE STRING "")
endif()

add_subdirectory(libraries EXCLUDE_FROM_ALL)
add_subdirectory("${root}" cellbake EXCLUDE_FROM_ALL)
add_custom_target(shipped)
if(QUICK)
  # Only a library for Linux needs other flags than the precompiled headers have, and a quick release has none.
  set_target_properties(cellbake_loader PROPERTIES POSITION_INDEPENDENT_CODE OFF DISABLE_PRECOMPILE_HEADERS OFF)
  target_precompile_headers(cellbake_loader REUSE_FROM cellbake_common_headers)
  target_compile_options(libdeflate PRIVATE "SHELL:-Xclang -O1") # A bake spends much of its time there.
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME archive)
include(licences.cmake)
if(makes_programs)
  include(programs.cmake)
endif()
if(CELLBAKE_C)
  include(c_library.cmake)
endif()
