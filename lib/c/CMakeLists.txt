# The loader as a shared library with a C interface, and the bindings on it, in python/ and lua/.
add_library(cellbake_c SHARED cellbake.cpp records.cpp ../image/blend.cpp)
add_library(cellbake::c ALIAS cellbake_c)
target_link_libraries(cellbake_c PRIVATE cellbake_loader)
target_include_directories(cellbake_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:include>)
# A name of its own on Windows, where cellbake.exe has files named cellbake too.
set_target_properties(cellbake_c PROPERTIES OUTPUT_NAME cellbake-loader EXPORT_NAME c CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_precompile_headers(cellbake_c REUSE_FROM cellbake_common_headers)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(cellbake_c PRIVATE "-Wl,--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
elseif(WIN32)
  # The names that Visual C++ gives, whatever the compiler.
  set_target_properties(cellbake_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
endif()

file(GLOB python_files CONFIGURE_DEPENDS ../python/cellbake/*.py ../python/cellbake/py.typed)
set(package "${PROJECT_BINARY_DIR}/python/cellbake")
add_custom_command(OUTPUT "${package}/__init__.py"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${package}"
  COMMAND "${CMAKE_COMMAND}" -E copy ${python_files} $<TARGET_FILE:cellbake_c> "${package}"
  DEPENDS cellbake_c ${python_files} COMMENT "Making the Python package" VERBATIM)
add_custom_target(cellbake_python ALL DEPENDS "${package}/__init__.py")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cellbake.h ../lua/cellbake.lua ../lua/drawing.lua)
file(READ cellbake.h DECLARATIONS)
string(REGEX REPLACE "\n#ifdef __cplusplus\n[^\n]*|\n#[^\n]*|CB_API " "" DECLARATIONS "${DECLARATIONS}")
file(READ ../lua/drawing.lua DRAWING)
file(READ ../lua/cellbake.lua lua)
string(REPLACE [[require("drawing")]] "(function()\n@DRAWING@end)()" lua "${lua}")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/lua/cellbake.lua" CONTENT "${lua}" @ONLY)
add_custom_command(TARGET cellbake_c POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:cellbake_c> "${PROJECT_BINARY_DIR}/lua" VERBATIM)
