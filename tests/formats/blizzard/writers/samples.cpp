#include "support/samples.hpp"

namespace replaytool::test {

Files blizzard_samples() { return {}; }

}  // namespace replaytool::test
