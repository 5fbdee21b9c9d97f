find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cellbake_base_packages REQUIRED IMPORTED_TARGET GLOBAL ${cellbake_base_modules})

# What a game needs too: the loader stands on this alone.
add_library(cellbake_base STATIC
  core/damage.cpp core/file_finder.cpp core/files.cpp core/hash.cpp core/os.cpp core/text.cpp core/unicode.cpp
  core/workers.cpp core/xml.cpp
  format/animations.cpp format/manifest_reader.cpp format/manifest_writer.cpp format/names.cpp
  format/objects.cpp format/options.cpp
  image/blend.cpp image/decode.cpp image/deflate.cpp image/palette.cpp image/png_reader.cpp image/png_writer.cpp
  image/png_rows.cpp image/recolour.cpp
  image/bmp.cpp image/gif.cpp image/jpeg.cpp image/tga.cpp image/webp.cpp)
set_target_properties(cellbake_base PROPERTIES EXPORT_NAME base)
target_compile_features(cellbake_base PUBLIC cxx_std_20)
target_include_directories(cellbake_base PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/cellbake>)
target_link_libraries(cellbake_base
  PUBLIC Threads::Threads fmt::fmt pugixml::pugixml PkgConfig::cellbake_base_packages
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>)

add_subdirectory(loader)

if(NOT CELLBAKE_TOOLS)
  return()
endif()

pkg_check_modules(cellbake_baker_packages REQUIRED IMPORTED_TARGET GLOBAL libzstd polyclipping)

file(GLOB pixel_sources CONFIGURE_DEPENDS bake/*pp core/*pp format/*pp geometry/*pp image/*pp scene/*pp)
add_custom_command(OUTPUT version.cpp
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=version.cpp "-DVERSION=${PROJECT_VERSION}" "-DSOURCES=${pixel_sources}"
          -P "${PROJECT_SOURCE_DIR}/scripts/cmake/write_version.cmake"
  DEPENDS ${pixel_sources} "${PROJECT_SOURCE_DIR}/CMakeLists.txt"
  COMMENT "Hashing the sources" VERBATIM)

add_library(cellbake_baker STATIC
  "${CMAKE_CURRENT_BINARY_DIR}/version.cpp"
  tiled/base64.cpp tiled/document.cpp tiled/json_to_xml.cpp tiled/json_tree.cpp tiled/maps.cpp tiled/objects.cpp tiled/project.cpp
  tiled/properties.cpp tiled/tile_data.cpp tiled/tilesets.cpp tiled/values.cpp tiled/world.cpp
  geometry/coverage.cpp geometry/curves.cpp geometry/cut.cpp geometry/edges.cpp geometry/solids.cpp
  scene/build_scene.cpp scene/builder.cpp scene/layer_state.cpp scene/looks.cpp scene/object_ids.cpp
  scene/object_layers.cpp
  scene/paint.cpp scene/plane_stack.cpp scene/projection.cpp scene/scene.cpp scene/shapes.cpp
  scene/source_images.cpp scene/suggestions.cpp scene/tile_images.cpp scene/tile_layers.cpp
  split/assignment.cpp split/tiled_cells.cpp
  bake/animation_stage.cpp bake/atlases.cpp bake/bake.cpp bake/canvas.cpp bake/compose.cpp bake/lifting.cpp
  bake/notes.cpp bake/object_stage.cpp bake/output_folder.cpp bake/picture_stage.cpp bake/slices.cpp bake/stamps.cpp
  batch/discovery.cpp batch/plan.cpp batch/subfolders.cpp
  verify/entities.cpp verify/folder.cpp verify/images.cpp verify/picture.cpp verify/pieces.cpp
  verify/source_outlines.cpp verify/source_pixels.cpp verify/verify.cpp)
target_link_libraries(cellbake_baker
  PUBLIC cellbake_loader
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::cellbake_baker_packages)
