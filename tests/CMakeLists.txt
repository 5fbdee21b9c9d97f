find_package(doctest REQUIRED)

add_library(cellbake_test_main STATIC support/main.cpp)
target_include_directories(cellbake_test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(cellbake_test_main PUBLIC doctest::doctest cellbake_base)

add_subdirectory(loader)
