// The part of the summary that needs no packet.
#pragma once

#include "formats/firefall/protocol.hpp"
#include "formats/firefall/sections.hpp"
#include "replaytool/record.hpp"
#include "replaytool/summary.hpp"

namespace replaytool::firefall {

// `meta` may lack any of its values.
void summarize_sections(const Description& description, Value meta, const Protocol& protocol, Summary& summary);

}  // namespace replaytool::firefall
