# Writes OUTPUT, the source of lib/core/version.hpp, from VERSION and the files in SOURCES.
set(hashes "")
foreach(source IN LISTS SOURCES)
  file(READ "${source}" text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA1 hashes "${hashes}${text}")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/version.hpp\"
std::string_view cellbake::version() { return \"${VERSION}\"; }
std::string_view cellbake::buildIdentity() { return \"${hashes}\"; }
")
