#pragma once

#include <span>

#include "formats/format.hpp"

namespace replaytool::blizzard {

std::span<const Format> formats();

}  // namespace replaytool::blizzard
