#pragma once

#include <span>

#include "formats/format.hpp"

namespace replaytool::pubg {

std::span<const Format> formats();

}  // namespace replaytool::pubg
