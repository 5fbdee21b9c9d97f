# Left to itself, Emscripten compiles all of its C and C++ libraries, which takes twice as long as the loader.
# So this takes the C library that conda-forge has compiled, and the few files of the C++ library that we use.
set(libcxx "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/src")
set(files call_once charconv chrono condition_variable error_category exception functional hash
  memory mutex new new_helpers stdexcept string system_error thread verbose_abort)
list(TRANSFORM files REPLACE ".+" "${libcxx}/\\0.cpp")
# These two declare their classes anew.
set(alone "${libcxx}/condition_variable_destructor.cpp" "${libcxx}/mutex_destructor.cpp")
set_source_files_properties(${alone} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(cxx STATIC ${files} ${alone})
set_target_properties(cxx PROPERTIES CXX_STANDARD 23 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(cxx PRIVATE "${libcxx}")
target_compile_options(cxx PRIVATE -w)
target_compile_definitions(cxx PRIVATE _LIBCPP_BUILDING_LIBRARY LIBCXX_BUILDING_LIBCXXABI __WASM_EXCEPTIONS__)

target_link_options(cellbake PRIVATE -nostdlibxx -nolibc -sAUTO_NATIVE_LIBRARIES=0)
target_link_libraries(cellbake PRIVATE cxx c++abi unwind noexit malloc c-debug)
