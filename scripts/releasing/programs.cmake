# The programs of an archive, and all that is the same in each archive.
set(programs cellbake)
if(CELLBAKE_PLAYER)
  list(APPEND programs cellbake-play)
endif()
add_dependencies(shipped ${programs})

if(BUILD STREQUAL linux-x86_64)
  target_link_options(cellbake PRIVATE -static)
elseif(WIN32)
  # Zig would take a minute to build its own compiler of resources. Resource 1 of type 24 is a program's manifest.
  set(resources "${CMAKE_CURRENT_BINARY_DIR}/manifest")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS windows.manifest)
  file(WRITE "${resources}.rc" "1 24 \"${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest\"\n")
  execute_process(COMMAND x86_64-w64-mingw32-windres --preprocessor cat "${resources}.rc" "${resources}.obj"
    COMMAND_ERROR_IS_FATAL ANY)
  foreach(program IN LISTS programs)
    target_link_libraries(${program} PRIVATE "${resources}.obj")
  endforeach()
endif()

install(TARGETS ${programs} DESTINATION .)
install(FILES "${root}/README.md" DESTINATION .)
install(DIRECTORY "${root}/docs" "${root}/schemas" DESTINATION .)
install(DIRECTORY "${root}/samples/island" DESTINATION samples)
install(FILES "${root}/samples/README.md" DESTINATION samples)

file(GLOB packages RELATIVE "${SOURCES}" "${SOURCES}/*")
if(NOT CELLBAKE_PLAYER)
  list(REMOVE_ITEM packages box2d libsdl2)
endif()
install_notices(archive licences ${packages})
