#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace replaytool::pubg {

// Takes the standard and the URL alphabet, with or without padding and line breaks. Nothing for any other character.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace replaytool::pubg
