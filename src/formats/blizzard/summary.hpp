#pragma once

#include <cstdint>

#include "formats/blizzard/recording.hpp"
#include "replaytool/summary.hpp"

namespace replaytool::blizzard {

// What a summary is for, which decides what is read for it beyond the details, initData and attributes.
enum class Purpose : std::uint8_t {
  kInfo,           // The battlelobby too, and the first tracker events where nothing else will do.
  kTrackerEvents,  // To tie them to players: the first of them.
  kUserEvents,     // To tie game and message events to players: nothing more.
};

void summarize_replay(Recording& recording, Purpose purpose, Summary& summary);

}  // namespace replaytool::blizzard
