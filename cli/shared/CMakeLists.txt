# What cellbake and cellbake-play both need.
find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cellbake_cli_shared STATIC ${sources})
cellbake_build_quickly(cellbake_cli_shared)
cellbake_optimise_lightly(cellbake_cli_shared)
target_include_directories(cellbake_cli_shared PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(cellbake_cli_shared PUBLIC cellbake_support PRIVATE CLI11::CLI11)
