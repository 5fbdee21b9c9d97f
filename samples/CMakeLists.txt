pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_executable(minimal_loader minimal_loader.cpp)
target_link_libraries(minimal_loader PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::stb)
