#pragma once
#include "core/file_tree.hpp" // Merged into this.
