#include "formats/firefall/formats.hpp"

namespace replaytool::firefall {

std::span<const Format> formats() { return {}; }

}  // namespace replaytool::firefall
