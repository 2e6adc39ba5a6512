#include "support/samples.hpp"

#include "formats/pubg/writers/pubg_writer.hpp"

namespace replaytool::test {

Files pubg_samples() {
  const PubgPlayer ada{"Ada", 1, 1, 2, 312.5};
  const PubgPlayer grace{"Grace", 1, 1, 1, 188};
  const PubgPlayer linus{"Linus", 2, 2, 1, 240.25};
  const PubgPlayer barbara{"Barbara", 2, 2, 0, 64};
  const PubgPlayer dennis{"Dennis", 3, 3, 0, 35.5};
  const PubgPlayer ken{"Ken", 3, 3, 0, 0};
  PubgWriter pubg;
  pubg.event("checkpoint0", 30'000);
  pubg.event_with_file("DBNO0", 412'300, pubg_compact(pubg_kill(ada, dennis)));
  pubg.event_with_file("kill0", 418'900, pubg_compact(pubg_kill(ada, dennis)));
  pubg.event_with_file("kill1", 957'100, pubg_compact(pubg_kill(linus, ken, "WeapKar98k_C")));
  pubg.event_with_file("kill2", 1'671'400,
                       pubg_compact(pubg_kill(grace, barbara, "ProjGrenade_C", "Damage_Explosion_Grenade")));
  pubg.event_with_file("kill3", 1'689'800, pubg_compact(pubg_kill(ada, linus, "WeapMini14_C")));
  pubg.event_with_file("ReplaySummary0", 1'694'250,
                       pubg_shifted(pubg_summary({ada, grace, linus, barbara, dennis, ken}, 6)));
  pubg.files["PUBG.header"] = pubg_header(7);
  pubg.files["PUBG.demo"] = pubg.files["checkpoints/checkpoint0"] = Buffer(16);
  Files samples;
  for (const auto& [path, bytes] : pubg.finish().files) {
    samples["pubg/" + path] = bytes;
  }
  return samples;
}

}  // namespace replaytool::test
