#include "support/samples.hpp"

namespace replaytool::test {

Files all_samples() {
  Files all;
  for (const auto family : {blizzard_samples, firefall_samples, pubg_samples, valve_samples}) {
    all.merge(family());
  }
  return all;
}

}  // namespace replaytool::test
