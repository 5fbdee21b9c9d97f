add_subdirectory(loader)

if(NOT CELLBAKE_TOOLS AND NOT CELLBAKE_PLAYER)
  return()
endif()

# What the command and the player share, and a game does not need.
pkg_check_modules(cellbake_support_packages REQUIRED IMPORTED_TARGET GLOBAL libgif libjpeg libutf8proc libwebpdemux stb)
file(GLOB support_sources CONFIGURE_DEPENDS core/*.cpp format/*.cpp image/*.cpp render/*.cpp)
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

pkg_check_modules(cellbake_baker_packages REQUIRED IMPORTED_TARGET GLOBAL libpcre2-8 libzstd)

file(GLOB pixel_sources CONFIGURE_DEPENDS bake/*pp compose/*pp core/*pp format/*pp geometry/*pp image/*pp pack/*pp scene/*pp)
add_custom_command(OUTPUT version.cpp
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=version.cpp "-DVERSION=${PROJECT_VERSION}" "-DSOURCES=${pixel_sources}"
          -P "${PROJECT_SOURCE_DIR}/scripts/cmake/write_version.cmake"
  DEPENDS ${pixel_sources} "${PROJECT_SOURCE_DIR}/CMakeLists.txt"
  COMMENT "Hashing the sources" VERBATIM)
# A target with a generated source starts only when all that it links is built, so this one stands apart.
add_library(cellbake_version STATIC "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
target_include_directories(cellbake_version PRIVATE .)

set(baker_patterns bake batch compose diff geometry guess lint output pack project scene split tiled verify)
list(TRANSFORM baker_patterns APPEND "/*.cpp")
file(GLOB baker_sources CONFIGURE_DEPENDS ${baker_patterns})
add_library(cellbake_baker STATIC ${baker_sources})
target_link_libraries(cellbake_baker
  PUBLIC cellbake_support
  PRIVATE cellbake_version nlohmann_json::nlohmann_json PkgConfig::cellbake_baker_packages)
cellbake_build_quickly(cellbake_baker)
