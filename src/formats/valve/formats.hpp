#pragma once

#include <span>

#include "formats/format.hpp"

namespace replaytool::valve {

std::span<const Format> formats();

}  // namespace replaytool::valve
