#include "support/samples.hpp"

namespace replaytool::test {

Files firefall_samples() { return {}; }

}  // namespace replaytool::test
