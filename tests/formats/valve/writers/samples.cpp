#include "support/samples.hpp"

namespace replaytool::test {

Files valve_samples() { return {}; }

}  // namespace replaytool::test
