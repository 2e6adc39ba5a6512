// Recovers the members of a replay whose archive has lost its tables.
#pragma once

#include "formats/blizzard/layout_choice.hpp"
#include "formats/blizzard/mpq/archive.hpp"

namespace replaytool::blizzard {

// Names were only in the tables, so each member is known by its content. One that cannot be told is left out.
void salvage_members(Archive& archive, const LayoutChooser& layouts, Budget& budget);

}  // namespace replaytool::blizzard
