// An open replay, as the records, the summary and the views all see it.
#pragma once

#include "formats/format.hpp"
#include "formats/pubg/replay_folder.hpp"

namespace replaytool::pubg {

struct Match {
  const Context& context;
  ReplayFolder& folder;
  Value info;  // PUBG.replayinfo, as far as it is whole.
};

}  // namespace replaytool::pubg
