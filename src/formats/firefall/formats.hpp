#pragma once

#include <span>

#include "formats/format.hpp"

namespace replaytool::firefall {

std::span<const Format> formats();

}  // namespace replaytool::firefall
