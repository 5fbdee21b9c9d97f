#pragma once
#include "output/folder_writer.hpp" // Merged into this.
