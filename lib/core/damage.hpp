#pragma once
#include "core/text.hpp" // Merged into this.
