// A battlelobby as a file of its own, which is how it lies in the game's temporary folder while a match runs.
#pragma once

#include <memory>

#include "formats/format.hpp"

namespace replaytool::blizzard {

std::unique_ptr<Decoder> open_loose_lobby(const Context& context);

}  // namespace replaytool::blizzard
