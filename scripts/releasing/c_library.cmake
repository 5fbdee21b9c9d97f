# The loader's C library, in an archive and in a wheel.
add_dependencies(shipped cellbake_python)
set_target_properties(cellbake_c PROPERTIES INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON) # For macOS.
set(packages fmtlib libdeflate nlohmann-json3 pugixml xxhash)

install(FILES $<TARGET_FILE:cellbake_c> $<TARGET_LINKER_FILE:cellbake_c> "${root}/lib/c/cellbake.h"
  "${cellbake_BINARY_DIR}/lua/cellbake.lua" DESTINATION loader)
install_notices(archive loader/licences ${packages})

get_directory_property(version DIRECTORY "${root}" DEFINITION PROJECT_VERSION)
set(information cellbake-${version}.dist-info)
configure_file("${root}/lib/python/METADATA.in" ${information}/METADATA @ONLY)
file(CONFIGURE OUTPUT ${information}/WHEEL
  CONTENT "Wheel-Version: 1.0\nGenerator: cellbake\nRoot-Is-Purelib: false\nTag: py3-none-${wheel_platform}\n")
install(DIRECTORY "${cellbake_BINARY_DIR}/python/cellbake" "${CMAKE_CURRENT_BINARY_DIR}/${information}"
  DESTINATION . COMPONENT wheel)
install_notices(wheel ${information}/licenses ${packages})
