find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cellbake_base_packages REQUIRED IMPORTED_TARGET GLOBAL libdeflate libutf8proc libxxhash stb)

# What a game needs too: the loader stands on this alone.
add_library(cellbake_base STATIC
  core/files.cpp core/hash.cpp core/os.cpp core/text.cpp core/workers.cpp core/xml.cpp
  format/animations.cpp format/manifest_reader.cpp format/manifest_writer.cpp format/names.cpp
  format/objects.cpp format/options.cpp
  image/blend.cpp image/decode.cpp image/deflate.cpp image/palette.cpp image/png_reader.cpp image/png_writer.cpp)
target_compile_features(cellbake_base PUBLIC cxx_std_20)
target_include_directories(cellbake_base PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/cellbake>)
target_link_libraries(cellbake_base
  PUBLIC Threads::Threads fmt::fmt pugixml::pugixml PkgConfig::cellbake_base_packages
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>)
