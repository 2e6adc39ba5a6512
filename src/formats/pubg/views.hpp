// The timeline and the score screen. Both need `report.summary` to be filled.
#pragma once

#include <vector>

#include "formats/pubg/summary.hpp"
#include "replaytool/report.hpp"

namespace replaytool::pubg {

void add_timeline(const Match& match, std::vector<Event> events, Report& report);
void add_stats(const FinalSummary& last, Report& report);

}  // namespace replaytool::pubg
