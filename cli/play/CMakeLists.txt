find_package(box2d 2.4 REQUIRED)
find_package(SDL2 2.0.18 REQUIRED)

set(window_sources label.cpp map_list.cpp overlays.cpp player.cpp screen.cpp)

# All of the player that needs no window. The tests and the benchmark use it too.
file(GLOB game_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM game_sources main.cpp ${window_sources})
add_library(cellbake_game STATIC ${game_sources})
cellbake_build_quickly(cellbake_game)
cellbake_optimise_moderately(cellbake_game)
target_include_directories(cellbake_game PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cellbake_game PUBLIC cellbake_cli_shared box2d::box2d)

add_library(cellbake_window STATIC ${window_sources})
cellbake_build_quickly(cellbake_window)
cellbake_optimise_moderately(cellbake_window)
target_compile_definitions(cellbake_window PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(cellbake_window PUBLIC cellbake_game SDL2::SDL2)

add_executable(cellbake-play main.cpp)
cellbake_build_quickly(cellbake-play)
cellbake_optimise_lightly(cellbake-play)
target_compile_definitions(cellbake-play PRIVATE CELLBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cellbake-play PRIVATE cellbake_window)

add_executable(cellbake-loader-bench ../../scripts/benchmark/loader_bench.cpp)
cellbake_build_quickly(cellbake-loader-bench)
target_link_libraries(cellbake-loader-bench PRIVATE cellbake_game)
