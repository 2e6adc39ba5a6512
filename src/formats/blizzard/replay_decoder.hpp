#pragma once

#include <memory>

#include "formats/blizzard/game.hpp"
#include "formats/format.hpp"

namespace replaytool::blizzard {

std::unique_ptr<Decoder> open_replay(const Context& context, Game game);

}  // namespace replaytool::blizzard
