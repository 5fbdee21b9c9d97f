#pragma once
#include "output/output_tree.hpp" // Merged into this.
