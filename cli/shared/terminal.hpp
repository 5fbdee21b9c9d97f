#pragma once

namespace cellbake::cli {

/// Throws an Error when some of what was printed did not arrive, as on a full disk.
void requireOutputWritten();

} // namespace cellbake::cli
