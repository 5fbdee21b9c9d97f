find_package(doctest REQUIRED)

add_library(cellbake_test_main STATIC support/main.cpp)
cellbake_optimise_lightly(cellbake_test_main)
target_include_directories(cellbake_test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(cellbake_test_main PUBLIC doctest::doctest cellbake_support)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
cellbake_build_quickly(unit_tests)
cellbake_optimise_lightly(unit_tests)
target_link_libraries(unit_tests PRIVATE cellbake_project cellbake_test_main)
add_test(NAME unit COMMAND unit_tests)

add_subdirectory(loader)

# scripts/test-dart compares the Dart package with what this prints.
add_executable(print_loader dart/print_loader.cpp)
cellbake_build_quickly(print_loader)
cellbake_optimise_lightly(print_loader)
target_link_libraries(print_loader PRIVATE cellbake::loader nlohmann_json::nlohmann_json)

# tests/install/run builds this as a project of its own. It is here for the linter.
add_executable(consumer EXCLUDE_FROM_ALL install/consumer/main.cpp)
target_link_libraries(consumer PRIVATE cellbake::loader)

# The system's Python is the one that has the system's packages.
find_program(CELLBAKE_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME commands COMMAND "${CELLBAKE_PYTHON}" -B -m pytest -q -n auto -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/commands")
set_tests_properties(commands PROPERTIES ENVIRONMENT "CELLBAKE=$<TARGET_FILE:cellbake>")

if(CELLBAKE_C)
  add_subdirectory(bindings)
endif()

if(CELLBAKE_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
  foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM reader)
    add_executable(fuzz-${reader} "${source}")
    cellbake_build_quickly(fuzz-${reader})
    target_include_directories(fuzz-${reader} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(fuzz-${reader} PRIVATE cellbake_baker -fsanitize=fuzzer)
  endforeach()
endif()
