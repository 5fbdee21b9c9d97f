# Only what a game runs. Files of other folders are listed, and not found, so that nothing joins by accident.
pkg_check_modules(cellbake_loader_packages REQUIRED IMPORTED_TARGET GLOBAL ${cellbake_loader_modules})
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)

set(sources
  core/error.cpp core/hash.cpp core/os_reader.cpp core/paths.cpp core/text.cpp core/xml.cpp
  format/animations.cpp format/manifest_reader.cpp format/names.cpp format/objects.cpp format/tile_grid.cpp format/tiles.cpp
  format/wall_file.cpp
  image/over.cpp image/png_reader.cpp image/png_unfilter.cpp)
list(TRANSFORM sources PREPEND "${root}/")
file(GLOB own_sources CONFIGURE_DEPENDS *.cpp)
add_library(cellbake_loader STATIC ${sources} ${own_sources})
# It may go into a shared library, and only GCC's precompiled headers are made for one.
set_target_properties(cellbake_loader PROPERTIES POSITION_INDEPENDENT_CODE ON)
# With them and no optimisation, GCC refuses the SSE2 shifts of png_unfilter.cpp.
if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release"))
  set_target_properties(cellbake_loader PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
cellbake_build_quickly(cellbake_loader)
add_library(cellbake::loader ALIAS cellbake_loader)

file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE "${root}" *.hpp)
list(REMOVE_ITEM public_headers loader/block_reader.hpp loader/bundle_source.hpp loader/recent_cache.hpp loader/walk_marks.hpp
  loader/area_painter.hpp loader/averages.hpp loader/patch.hpp loader/pixel_at.hpp loader/reducer.hpp loader/sheets.hpp)
list(APPEND public_headers
  core/blend_mode.hpp core/buffer.hpp core/error.hpp core/file_source.hpp core/grid.hpp core/hash.hpp
  core/paths.hpp core/property.hpp core/segment.hpp core/space.hpp
  format/animations.hpp format/blocks.hpp format/layers.hpp format/manifest.hpp format/names.hpp format/objects.hpp
  format/tile_grid.hpp format/tiles.hpp format/wall_file.hpp image/image.hpp)
set_target_properties(cellbake_loader PROPERTIES EXPORT_NAME loader CELLBAKE_HEADERS "${public_headers}")

target_compile_features(cellbake_loader PUBLIC cxx_std_20)
target_include_directories(cellbake_loader PUBLIC $<BUILD_INTERFACE:${root}> $<INSTALL_INTERFACE:include/cellbake>)
target_link_libraries(cellbake_loader
  PUBLIC Threads::Threads fmt::fmt pugixml::pugixml PkgConfig::cellbake_loader_packages
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
