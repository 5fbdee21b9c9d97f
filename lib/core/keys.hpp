#pragma once
#include "core/lookup.hpp" // Merged into this.
