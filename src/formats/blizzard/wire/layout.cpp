#include "formats/blizzard/wire/layout.hpp"

#include <algorithm>

namespace replaytool::blizzard {
namespace {

// Test-realm and live builds interleave, so the nearest build below is likeliest, but the nearest above comes next.
// Any others must be within `reach` of the build.
std::vector<Layout> nearest_first(const std::vector<Layout>& ascending, std::uint32_t build, std::uint32_t reach) {
  std::vector<Layout> ordered;
  const auto add = [&](const Layout& layout) {
    if (std::ranges::find(ordered, layout.root, &Layout::root) == ordered.end()) {
      ordered.push_back(layout);
    }
  };
  auto above = std::ranges::upper_bound(ascending, build, {}, &Layout::build);
  auto below = std::make_reverse_iterator(above);
  for (std::size_t turn = 0; turn < ascending.size(); ++turn) {
    const bool has_both = below != ascending.rend() && above != ascending.end();
    const bool goes_down =
        has_both ? turn == 0 || (turn > 1 && build - below->build <= above->build - build) : above == ascending.end();
    const Layout& next = goes_down ? *below++ : *above++;
    const bool is_nearest = turn == 0 || (turn == 1 && next.build > build && ordered.front().build <= build);
    if (is_nearest || (goes_down ? build - next.build : next.build - build) <= reach) {
      add(next);
    }
  }
  return ordered;
}

}  // namespace

std::vector<Layout> replay_layouts(Game game, std::uint32_t base_build, Root root) {
  std::vector<Layout> layouts;
  for (const ListedBuild& listed : listed_builds()) {
    const Layout layout{&kSteps[listed.roots[static_cast<std::size_t>(root)]], listed.base_build};
    // The builds from before tracker events have a layout for them with no events in it.
    if (listed.game != game || layout.root->child_count == 0) {
      continue;
    }
    if (layout.build == base_build) {
      return {layout};
    }
    layouts.push_back(layout);
  }
  // About two months of builds. The more layouts are tried, the likelier it is that a wrong one fits by chance.
  constexpr std::uint32_t kReach = 2000;
  return nearest_first(layouts, base_build, kReach);
}

std::vector<Layout> lobby_layouts(Game game, std::uint32_t build) {
  std::vector<Layout> layouts;
  for (const LobbyProfile& profile : lobby_profiles()) {
    if (profile.game == game) {
      layouts.push_back({&kSteps[profile.root], profile.first_build});
    }
  }
  return nearest_first(layouts, build, UINT32_MAX);
}

}  // namespace replaytool::blizzard
