# install_notices(COMPONENT FOLDER PACKAGE...): the notices of all that is linked in: those packages, and the compiler's own.
function(install_notices component folder)
  foreach(package IN LISTS ARGN)
    add_notice(${package} "${SOURCES}/${package}/debian/copyright")
  endforeach()
  if(libjpeg-turbo IN_LIST ARGN)
    # Debian's notice points to this file for the terms that ask for a line of credit.
    add_notice(libjpeg-turbo-README.ijg "${SOURCES}/libjpeg-turbo/README.ijg")
  endif()

  if(NOT zig_target)
    add_notice(glibc /usr/share/doc/libc6/copyright)
    add_notice(gcc /usr/share/doc/libstdc++6/copyright)
    add_notice(LGPL-2.1 /usr/share/common-licenses/LGPL-2.1)
    add_notice(GPL-3 /usr/share/common-licenses/GPL-3)
    return()
  endif()

  execute_process(COMMAND "${zig}" env WORKING_DIRECTORY "${CMAKE_BINARY_DIR}" OUTPUT_VARIABLE zig_settings
    COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ".*lib_dir = \"([^\"]*)\".*" "\\1" zig_libraries "${zig_settings}")
  cmake_path(ABSOLUTE_PATH zig_libraries BASE_DIRECTORY "${CMAKE_BINARY_DIR}") # Zig may give a relative one.
  foreach(library libcxx libcxxabi libunwind)
    add_notice(${library} "${zig_libraries}/${library}/LICENSE.TXT")
  endforeach()
  if(WIN32)
    add_notice(mingw-w64 "${zig_libraries}/libc/mingw/COPYING")
  elseif(zig_target MATCHES musl)
    add_notice(musl "${zig_libraries}/libc/musl/COPYRIGHT")
  endif()
endfunction()

function(add_notice name file)
  file(REAL_PATH "${file}" file)
  install(FILES "${file}" DESTINATION ${folder} RENAME ${name}.txt COMPONENT ${component})
endfunction()
