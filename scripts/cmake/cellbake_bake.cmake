# cellbake_bake(<target> INPUT <map, world, folder or project>... OUTPUT <folder> [OPTIONS <option>...])
#
# Adds <target> to the default build. It bakes again only when a file that the bake read has changed.
# INPUT and paths in OPTIONS are relative to the current source folder, OUTPUT to the current binary folder.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)
function(cellbake_bake target)
  cmake_parse_arguments(PARSE_ARGV 1 bake "" "OUTPUT" "INPUT;OPTIONS")
  if(NOT bake_INPUT OR NOT bake_OUTPUT OR bake_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: cellbake_bake(<target> INPUT <path>... OUTPUT <folder> [OPTIONS <option>...])")
  endif()
  cmake_path(ABSOLUTE_PATH bake_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  # Given a stamp by its full path, cellbake writes full paths in the depfile too, as CMake needs them.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp")
  add_custom_command(OUTPUT "${stamp}"
    COMMAND cellbake::cellbake build ${bake_INPUT} -o "${bake_OUTPUT}" --stamp "${stamp}" --depfile "${stamp}.d" ${bake_OPTIONS}
    DEPENDS cellbake::cellbake
    DEPFILE "${stamp}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Baking ${target}" VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${stamp}")
endfunction()
cmake_policy(POP)
