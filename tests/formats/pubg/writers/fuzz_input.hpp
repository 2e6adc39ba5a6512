// A replay folder as one run of bytes: these files in this order, with a separator between them.
#pragma once

#include <array>
#include <string_view>

#include "support/byte_writer.hpp"
#include "support/replay_files.hpp"

namespace replaytool::test {

inline constexpr std::string_view kPubgFuzzSeparator = "<~>";
inline constexpr std::array kPubgFuzzPaths{
    "PUBG.replayinfo", "PUBG.header",  "data/ReplaySummary0",     "events/kill0",          "data/kill0",
    "events/groggy0",  "events/DBNO0", "checkpoints/checkpoint0", "events/ReplaySummary0", "PUBG.demo"};

// A file with no bytes is left out, except the first.
inline ReplayFiles split_pubg_files(Bytes input) {
  ReplayFiles replay{kPubgFuzzPaths[0], {{kPubgFuzzPaths[0], {}}}};
  std::string_view rest = as_text(input);
  for (const char* path : kPubgFuzzPaths) {
    const std::string_view file = rest.substr(0, rest.find(kPubgFuzzSeparator));
    if (!file.empty()) {
      replay.files[path] = to_buffer(file);
    }
    rest.remove_prefix(std::min(rest.size(), file.size() + kPubgFuzzSeparator.size()));
  }
  return replay;
}

}  // namespace replaytool::test
