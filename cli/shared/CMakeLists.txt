# What cellbake and cellbake-play both need.
add_library(cellbake_cli_shared STATIC batch_choice.cpp side_files.cpp terminal.cpp)
target_include_directories(cellbake_cli_shared PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(cellbake_cli_shared PUBLIC cellbake_support)
