enable_language(C)
add_executable(walk_in_c walk.c)
set_target_properties(walk_in_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF LINKER_LANGUAGE CXX)
target_link_libraries(walk_in_c PRIVATE cellbake::c)
add_test(NAME bake-for-c COMMAND cellbake build "${PROJECT_SOURCE_DIR}/samples/island/island.tmx" -o island.cellpack)
add_test(NAME c COMMAND walk_in_c island.cellpack)
set_tests_properties(bake-for-c PROPERTIES FIXTURES_SETUP pack_for_c)
set_tests_properties(c PROPERTIES FIXTURES_REQUIRED pack_for_c)

# An interpreter cannot load a library that is built with a sanitizer.
if(NOT CELLBAKE_SANITIZE)
  add_test(NAME bindings COMMAND "${CELLBAKE_PYTHON}" -B -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(bindings PROPERTIES ENVIRONMENT
    "CELLBAKE=$<TARGET_FILE:cellbake>;PYTHONPATH=${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/tests/commands")
endif()
