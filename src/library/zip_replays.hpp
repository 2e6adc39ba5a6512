// Which members of a zip are replays.
#pragma once

#include <vector>

#include "input/zip.hpp"
#include "replaytool/replay.hpp"

namespace replaytool {

// Every member, except that a replay which is a folder is represented by its anchor alone.
std::vector<const ZipEntry*> candidates_in(const Zip& zip);

bool is_anchor(const ZipEntry& entry);
Location locate_member(const Zip& zip, const ZipEntry& entry);

// Enough of the candidates that are replays, or zips themselves, to tell none from one from several: two at most.
std::vector<const ZipEntry*> first_replays_in(const Zip& zip, const Options& options);

}  // namespace replaytool
