# One platform's programs, with every library compiled into them. scripts/release runs this.
# PLATFORM names the platform, SOURCES is the folder that get-sources filled, and WITH_PLAYER asks for the player.
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")

set(CMAKE_BUILD_TYPE Release)
include(compiler.cmake)
project(cellbake_release LANGUAGES C CXX)

set(CELLBAKE_TOOLS ON)
# SDL needs Apple's SDK for macOS, and a program linked with musl cannot load the libraries of a Linux desktop.
if(WITH_PLAYER AND PLATFORM MATCHES x86_64)
  set(CELLBAKE_PLAYER ON)
  set(programs cellbake cellbake-play)
else()
  set(CELLBAKE_PLAYER OFF)
  set(programs cellbake)
endif()

add_subdirectory(libraries EXCLUDE_FROM_ALL)
add_subdirectory("${root}" cellbake EXCLUDE_FROM_ALL)
add_custom_target(programs DEPENDS ${programs})

if(PLATFORM STREQUAL linux-x86_64)
  target_link_options(cellbake PRIVATE -static)
elseif(WIN32)
  foreach(program IN LISTS programs)
    target_link_options(${program} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest")
  endforeach()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME release)
install(TARGETS ${programs} DESTINATION .)
install(FILES "${root}/README.md" DESTINATION .)
install(DIRECTORY "${root}/docs" "${root}/schemas" DESTINATION .)
install(DIRECTORY "${root}/samples/island" DESTINATION samples)
install(FILES "${root}/samples/README.md" DESTINATION samples)
include(licences.cmake)
