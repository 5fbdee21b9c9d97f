# These need the baker or the player. Every other test here needs only the loader.
set(game_sources baked_test.cpp game_test.cpp keys_test.cpp meaning_test.cpp viewport_test.cpp)

file(GLOB loader_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM loader_sources ${game_sources})
add_executable(loader_tests ${loader_sources})
cellbake_build_quickly(loader_tests)
cellbake_optimise_lightly(loader_tests)
target_link_libraries(loader_tests PRIVATE cellbake::loader cellbake_test_main)
add_test(NAME loader COMMAND loader_tests)

if(NOT CELLBAKE_PLAYER)
  return()
endif()

set(baked "${CMAKE_CURRENT_BINARY_DIR}/baked")
set(island "${PROJECT_SOURCE_DIR}/samples/island/island.tmx")

function(bake name command map)
  add_test(NAME bake-${name} COMMAND $<TARGET_FILE:cellbake> ${command} "${map}" -o "${baked}/${name}" ${ARGN})
  set_tests_properties(bake-${name} PROPERTIES FIXTURES_SETUP baked_folders)
endfunction()

bake(island build "${island}")
bake(island-fine build "${island}" --cell 250x170 --object-cell 64x48 --bleed 2 --src-prefix metaData/)
bake(island-fine.cellpack build "${island}" --cell 250x170 --object-cell 64x48 --bleed 2)
bake(island-walls objxml "${island}" --cell 64x48)
bake(floor build "${CMAKE_CURRENT_SOURCE_DIR}/floor.tmx" --cell 64x64)

add_executable(game_tests ${game_sources})
cellbake_build_quickly(game_tests)
cellbake_optimise_lightly(game_tests)
target_compile_definitions(game_tests PRIVATE BAKED_FOLDERS="${baked}")
target_link_libraries(game_tests PRIVATE cellbake_window cellbake_baker cellbake_test_main)
add_test(NAME game COMMAND game_tests)

add_test(NAME player COMMAND ${CMAKE_COMMAND} "-DPLAYER=$<TARGET_FILE:cellbake-play>" "-DFOLDER=${baked}/island"
  "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/screenshots" -P "${CMAKE_CURRENT_SOURCE_DIR}/player_test.cmake")
set_tests_properties(game player PROPERTIES FIXTURES_REQUIRED baked_folders)
