file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(FILTER sources EXCLUDE REGEX "^(play|shared)/")
add_executable(cellbake ${sources})
cellbake_build_quickly(cellbake)
cellbake_optimise_lightly(cellbake)
add_executable(cellbake::cellbake ALIAS cellbake)
target_link_libraries(cellbake PRIVATE
  cellbake_project cellbake_cli_shared nlohmann_json::nlohmann_json)
