// Steps over the frames of an HL2DEMO without decoding them, to tell whether the recording is whole.
#pragma once

#include <cstdint>

#include "formats/format.hpp"

namespace replaytool::valve {

enum class Hl2Ending : std::uint8_t {
  kStop,     // The closing command. Tools may have appended more.
  kCut,      // The bytes end first.
  kNoFrame,  // A command that there is none of.
  kForeign,  // The sign-on data does not end with a frame, so this game lays its frames out otherwise.
};

struct Hl2Walk {
  Hl2Ending ending;
  std::uint64_t offset;  // Of the last frame, in the body.
};

// The stream stands at the start of the body.
Hl2Walk walk_hl2_frames(const Context& context, std::int64_t demo_protocol, std::int64_t signon_length);

}  // namespace replaytool::valve
