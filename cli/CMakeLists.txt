find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(cellbake
  arguments.cpp build.cpp builder.cpp config_file.cpp console.cpp dependencies.cpp depfile.cpp init/config_text.cpp init/init.cpp init/layout.cpp init/survey.cpp
  jobs.cpp
  main.cpp outcome.cpp remarks.cpp render.cpp summary.cpp tiled_command.cpp verify.cpp watcher.cpp)
target_sources(cellbake PRIVATE diff.cpp diff_json.cpp diff_markdown.cpp)
target_sources(cellbake PRIVATE lint.cpp lint_options.cpp)
add_executable(cellbake::cellbake ALIAS cellbake)
target_link_libraries(cellbake PRIVATE
  cellbake_baker cellbake_cli_shared CLI11::CLI11 tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
