#include "formats/pubg/formats.hpp"

namespace replaytool::pubg {

std::span<const Format> formats() { return {}; }

}  // namespace replaytool::pubg
