#include "formats/blizzard/formats.hpp"

namespace replaytool::blizzard {

std::span<const Format> formats() { return {}; }

}  // namespace replaytool::blizzard
