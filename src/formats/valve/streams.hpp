// The names of a demo's streams.
#pragma once

#include "replaytool/name.hpp"

namespace replaytool::valve {

inline constexpr Name kFramesStream{"frames"};
inline constexpr Name kNetStream{"net"};
inline constexpr Name kUserMessagesStream{"usermessages"};
inline constexpr Name kGameEventsStream{"gameevents"};
inline constexpr Name kCombatLogStream{"combatlog"};
inline constexpr Name kStringTablesStream{"stringtables"};
inline constexpr Name kModifiersStream{"modifiers"};
inline constexpr Name kEntitiesStream{"entities"};
inline constexpr Name kTempEntitiesStream{"tempentities"};

}  // namespace replaytool::valve
