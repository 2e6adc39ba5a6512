// The streams of a PUBG replay.
#pragma once

#include "core/sink.hpp"
#include "formats/pubg/match.hpp"

namespace replaytool::pubg {

void emit_records(const Match& match, Sink& sink);

}  // namespace replaytool::pubg
