#include "formats/valve/formats.hpp"

namespace replaytool::valve {

std::span<const Format> formats() { return {}; }

}  // namespace replaytool::valve
