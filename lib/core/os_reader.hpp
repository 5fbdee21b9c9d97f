#pragma once
#include "core/os.hpp" // Merged into this.
