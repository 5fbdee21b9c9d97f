# Data flows one way: a folder may include only those before it here, with project last, and the build checks that.
set(support_folders core geometry image format loader render)
set(baker_folders compare tiled scene guess split output compose pack bake verify lint diff)
# The folders whose code decides the bytes of an image.
set(pixel_folders core geometry image format scene compose pack bake)

# Sets `result` to the files that match `pattern` in the folders that follow.
function(find_files result pattern)
  list(TRANSFORM ARGN APPEND "/${pattern}")
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

add_subdirectory(loader)
if(CELLBAKE_C)
  add_subdirectory(c)
endif()

if(NOT CELLBAKE_TOOLS AND NOT CELLBAKE_PLAYER)
  return()
endif()

# What the command and the player share, and a game does not need.
pkg_check_modules(cellbake_support_packages REQUIRED IMPORTED_TARGET GLOBAL libgif libjpeg libutf8proc libwebpdemux stb)
find_files(support_sources *.cpp ${support_folders})
get_target_property(loader_sources cellbake_loader SOURCES)
list(REMOVE_ITEM support_sources ${loader_sources})
add_library(cellbake_support STATIC ${support_sources})
target_link_libraries(cellbake_support
  PUBLIC cellbake_loader PkgConfig::cellbake_support_packages
  PRIVATE nlohmann_json::nlohmann_json $<$<PLATFORM_ID:Windows>:ntdll>)
cellbake_build_quickly(cellbake_support)

if(NOT CELLBAKE_TOOLS)
  return()
endif()

set(folders ${support_folders} ${baker_folders} project)
find_files(pixel_sources *pp ${pixel_folders})
find_files(all_sources *pp ${folders})
set(scripts "${PROJECT_SOURCE_DIR}/scripts/cmake")
add_custom_command(OUTPUT version.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}" "-DFOLDERS=${folders}" -P "${scripts}/check_direction.cmake"
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=version.cpp "-DVERSION=${PROJECT_VERSION}" "-DSOURCES=${pixel_sources}"
          -P "${scripts}/write_version.cmake"
  DEPENDS ${all_sources} "${PROJECT_SOURCE_DIR}/CMakeLists.txt"
  COMMENT "Checking the direction of the folders, and hashing the sources" VERBATIM)
# A target with a generated source starts only when all that it links is built, so this one stands apart.
add_library(cellbake_version STATIC "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
target_include_directories(cellbake_version PRIVATE .)

pkg_check_modules(cellbake_baker_packages REQUIRED IMPORTED_TARGET GLOBAL libpcre2-8 libzstd)
find_files(baker_sources *.cpp ${baker_folders})
find_files(guess_sources *.cpp guess)
list(REMOVE_ITEM baker_sources ${guess_sources})
add_library(cellbake_baker STATIC ${baker_sources})
target_link_libraries(cellbake_baker
  PUBLIC cellbake_support
  PRIVATE cellbake_version nlohmann_json::nlohmann_json PkgConfig::cellbake_baker_packages)
cellbake_build_quickly(cellbake_baker)
cellbake_optimise_moderately(cellbake_baker)

# It is part of the baker, but a bake spends no time in it.
add_library(cellbake_guess OBJECT ${guess_sources})
target_link_libraries(cellbake_guess PRIVATE cellbake_support)
cellbake_build_quickly(cellbake_guess)
cellbake_optimise_lightly(cellbake_guess)
target_sources(cellbake_baker PRIVATE $<TARGET_OBJECTS:cellbake_guess>)

find_package(tomlplusplus REQUIRED)
pkg_check_modules(cellbake_project_packages REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
find_files(project_sources *.cpp project)
add_library(cellbake_project STATIC ${project_sources})
target_link_libraries(cellbake_project
  PUBLIC cellbake_baker
  PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::cellbake_project_packages)
cellbake_build_quickly(cellbake_project)
cellbake_optimise_lightly(cellbake_project)
