// Fills in what follows from a decoder's results in the same way for every game.
#pragma once

#include "replaytool/report.hpp"

namespace replaytool {

void complete(Summary& summary);
void complete(Report& report);

}  // namespace replaytool
