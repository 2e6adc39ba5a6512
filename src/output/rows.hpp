// The keys of every command's JSON and CSV, other than those of records. They are a promise to users: add, never
// rename.
#pragma once

#include <cstddef>
#include <string_view>

#include "replaytool/datum.hpp"
#include "replaytool/diagnostic.hpp"
#include "replaytool/report.hpp"

namespace replaytool {

// `file` and `format`, which start a row about one replay.
Fields replay_row(std::string_view file, const Outcome& outcome);
// `status`, `warnings` and `error`, which end it.
void add_outcome(Fields& row, const Outcome& outcome);

Fields summary_row(std::string_view file, const Summary& summary, const Outcome& outcome);
// One cell for each value, with the players in lists.
Fields flat_summary_row(std::string_view file, const Summary& summary, const Outcome& outcome);

Fields view_row(std::string_view file, const ChatLine& line);
Fields view_row(std::string_view file, const TimelineEvent& event);
Fields stats_row(std::string_view file, std::size_t index, const Player& player, const PlayerStats& stats);
// With each statistic as a cell of its own.
Fields flat_stats_row(std::string_view file, std::size_t index, const Player& player, const PlayerStats& stats);

}  // namespace replaytool
