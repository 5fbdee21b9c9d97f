#pragma once
#include "core/limits.hpp" // Merged into this.
