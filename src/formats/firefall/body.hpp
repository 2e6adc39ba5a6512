// Decodes the body of a message by its layout.
#pragma once

#include "core/budget.hpp"
#include "core/bytes.hpp"
#include "core/tree.hpp"
#include "formats/firefall/protocol.hpp"

namespace replaytool::firefall {

// Adds the object `fields` to `tree` if a layout uses the body exactly; otherwise adds nothing and returns false. The
// values borrow from `body`.
bool add_fields(const MessageKind& kind, Bytes body, Tree& tree, Budget& budget);

}  // namespace replaytool::firefall
