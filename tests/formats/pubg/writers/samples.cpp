#include "support/samples.hpp"

namespace replaytool::test {

Files pubg_samples() { return {}; }

}  // namespace replaytool::test
