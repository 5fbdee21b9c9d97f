# The parts of each library that cellbake links. Their own builds would add encoders and tools, and test the
# compiler for longer than it takes to compile them.
add_compile_options(-w)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/include")

# library(NAME PACKAGE [FILES glob...] [EXCEPT regex] [HEADERS folder...] [DEFINE macro...])
# NAME is what cellbake's build calls the library. Paths start at the folder of the source package.
function(library name package)
  cmake_parse_arguments(its "" EXCEPT "FILES;HEADERS;DEFINE" ${ARGN})
  set(folder "${SOURCES}/${package}")
  list(TRANSFORM its_HEADERS PREPEND "${folder}/")
  if(its_FILES)
    list(TRANSFORM its_FILES PREPEND "${folder}/")
    file(GLOB files RELATIVE "${folder}" ${its_FILES})
    if(its_EXCEPT)
      list(FILTER files EXCLUDE REGEX "${its_EXCEPT}")
    endif()
    list(TRANSFORM files PREPEND "${folder}/")
    add_library(${name} STATIC ${files})
    target_include_directories(${name} SYSTEM PUBLIC "${generated}" PRIVATE "${folder}")
    target_compile_definitions(${name} PRIVATE ${its_DEFINE})
    target_include_directories(${name} SYSTEM PUBLIC ${its_HEADERS})
  else()
    add_library(${name} INTERFACE)
    target_include_directories(${name} SYSTEM INTERFACE ${its_HEADERS})
  endif()
endfunction()

# Makes find_package(NAME) succeed, and give the target NAME::NAME.
function(offer_package name)
  if(NOT TARGET ${name}::${name})
    add_library(${name}::${name} ALIAS ${name})
  endif()
  string(TOLOWER ${name} file)
  file(TOUCH "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${file}-config.cmake")
  file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${file}-config-version.cmake" "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endfunction()

library(CLI11 cli11 HEADERS include)
library(fmt fmtlib FILES src/format.cc HEADERS include)
library(nlohmann_json nlohmann-json3 HEADERS include)
library(pugixml pugixml FILES src/pugixml.cpp HEADERS src DEFINE PUGIXML_NO_XPATH)
library(tomlplusplus tomlplusplus HEADERS include)
foreach(name CLI11 fmt nlohmann_json pugixml tomlplusplus)
  offer_package(${name})
endforeach()

library(libdeflate libdeflate FILES lib/*.c lib/*/*.c HEADERS .)
library(libgif giflib FILES dgif_lib.c gifalloc.c openbsd-reallocarray.c HEADERS .)
library(libxxhash xxhash HEADERS .)
library(libzstd libzstd FILES lib/common/*.c lib/decompress/*.c HEADERS lib DEFINE ZSTD_DISABLE_ASM)
library(libwebpdemux libwebp FILES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c
  EXCEPT "enc|cost|ssim|mips|msa|bit_writer" HEADERS src)

library(libutf8proc utf8proc FILES utf8proc.c HEADERS .)
target_compile_definitions(libutf8proc PUBLIC UTF8PROC_STATIC)

# The version is only what yaml_get_version() says, which cellbake never asks.
library(yaml-0.1 libyaml FILES src/api.c src/loader.c src/parser.c src/reader.c src/scanner.c HEADERS include
  DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="0.2")
target_compile_definitions(yaml-0.1 PUBLIC YAML_DECLARE_STATIC)

library(stb libstb HEADERS .)
file(CONFIGURE OUTPUT stb_image.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
add_library(stb_image STATIC "${CMAKE_CURRENT_BINARY_DIR}/stb_image.c")
target_include_directories(stb_image PRIVATE "${SOURCES}/libstb")
target_compile_definitions(stb_image PRIVATE STBI_ONLY_TGA STBI_NO_STDIO)
target_link_libraries(stb INTERFACE stb_image)

library(libpcre2-8 pcre2 FILES src/pcre2_*.c
  EXCEPT "convert|dfa|dftables|fuzz|jit_(match|misc|test)|printint|serialize|subst|ucptables"
  DEFINE HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)
configure_file("${SOURCES}/pcre2/src/pcre2.h.generic" "${generated}/pcre2.h" COPYONLY)
configure_file("${SOURCES}/pcre2/src/config.h.generic" pcre2/config.h COPYONLY)
configure_file("${SOURCES}/pcre2/src/pcre2_chartables.c.dist" pcre2/chartables.c COPYONLY)
target_sources(libpcre2-8 PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/pcre2/chartables.c")
target_include_directories(libpcre2-8 PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/pcre2" "${SOURCES}/pcre2/src")
target_compile_definitions(libpcre2-8 PUBLIC PCRE2_STATIC)

include(jpeg.cmake)

if(CELLBAKE_PLAYER)
  library(box2d box2d FILES src/*/*.cpp HEADERS include)
  target_include_directories(box2d PRIVATE "${SOURCES}/box2d/src")
  offer_package(box2d)
  include(sdl.cmake)
endif()

# Last, since SDL needs the real pkg-config.
configure_file(pkgconfig-config.cmake "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}" COPYONLY)
