#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace replaytool {

// The parts of a path from inside an archive, where either kind of slash separates. Empty parts and "." are left out.
std::vector<std::string> path_parts(std::string_view path);

}  // namespace replaytool
