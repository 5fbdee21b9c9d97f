# The C interface as one WebAssembly file that needs none of Emscripten's JavaScript. scripts/build-js runs this.
# SOURCES is the folder that scripts/releasing/get-sources filled.
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../..")
set(CMAKE_BUILD_TYPE MinSizeRel)
project(cellbake_wasm LANGUAGES C CXX)

# Nothing ever exits here, and Clang would compile the destructor of a thread_local into a trap.
add_compile_options(-Oz -msimd128 -fwasm-exceptions -fvisibility=hidden -fno-c++-static-destructors)
add_compile_definitions(FMT_STATIC_THOUSANDS_SEPARATOR=0x2C) # Keeps out the locales.
set(CMAKE_HAVE_LIBC_PTHREAD TRUE) # Saves a trial, which would compile system libraries that we do not link.
set(CELLBAKE_GROUP_BYTES 1000000 CACHE STRING "")
add_subdirectory("${root}/scripts/releasing/libraries" libraries EXCLUDE_FROM_ALL)
add_subdirectory("${root}" cellbake EXCLUDE_FROM_ALL)

# The download counts, so only the loops over pixels are compiled for speed.
target_compile_options(libdeflate PRIVATE -O2)
set_source_files_properties("${root}/lib/image/png_reader.cpp" "${root}/lib/image/png_unfilter.cpp"
  "${root}/lib/image/over.cpp" "${root}/lib/loader/averages.cpp"
  TARGET_DIRECTORY cellbake_loader PROPERTIES COMPILE_OPTIONS -O2)

file(GLOB sources CONFIGURE_DEPENDS "${root}/lib/c/*.cpp")
add_executable(cellbake callbacks.cpp ${sources} "${root}/lib/image/blend.cpp")
set_target_properties(cellbake PROPERTIES SUFFIX .wasm CXX_STANDARD 20 UNITY_BUILD ON)
target_link_libraries(cellbake PRIVATE cellbake::loader)

# A page has no files, so cb_open stays out.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/lib/c/cellbake.h")
file(READ "${root}/lib/c/cellbake.h" header)
string(REGEX MATCHALL " cb_[a-z_]+\\(" exports "${header}")
list(TRANSFORM exports REPLACE " (.*)\\(" "_\\1")
list(REMOVE_ITEM exports _cb_open)
list(JOIN exports "," exports)
# conda-forge's wasm-opt is too old for its Emscripten, which leaves it out at -O1.
target_link_options(cellbake PRIVATE -O1 -sASSERTIONS=0 -fwasm-exceptions --no-entry LINKER:--strip-all,--compress-relocations
  -sEXPORTED_FUNCTIONS=_malloc,_free,${exports} -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=512kB)
include(system_libraries.cmake)

# The notices of all that is linked in.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME package)
foreach(package fmtlib libdeflate nlohmann-json3 pugixml xxhash)
  install(FILES "${SOURCES}/${package}/debian/copyright" DESTINATION licences RENAME ${package}.txt)
endforeach()
install(FILES "${EMSCRIPTEN_ROOT_PATH}/LICENSE" DESTINATION licences RENAME emscripten.txt)
install(FILES "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT" DESTINATION licences RENAME musl.txt)
install(FILES "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT" DESTINATION licences RENAME llvm.txt)
