#include "library/reading.hpp"

#include <algorithm>
#include <new>

#include "core/limits.hpp"
#include "library/opened.hpp"

namespace replaytool {
namespace {

// Runs `work`, with every way in which input can stop it turned into a DecodeError that has a place.
template <typename Work>
void with_located_errors(Opened& opened, const Limits& limits, Work work) {
  const std::string_view part = opened.format().info.name;
  try {
    work();
  } catch (DecodeError& error) {
    error.locate(part, opened.stream().position());
    throw;
  } catch (const BudgetSpent&) {
    fail_limit(limits, &Limits::output, "the replay", part, opened.stream().position());
  } catch (const std::bad_alloc&) {
    fail(Code::kLimit, "there is not enough memory to go on", part, opened.stream().position());
  }
}

void report_damage_around(Opened& opened, Reporter& reporter) {
  for (const auto* damage : {&opened.stream().fault(), &opened.location().damage}) {
    if (*damage) {
      reporter.damage(DecodeError{**damage});
    }
  }
}

void decode(Opened& opened, const Options& options, Reporter& reporter, const DecoderWork& work) {
  const Location& location = opened.location();
  Budget budget{options.limits, opened.stored_size(), location.share};
  const Context context{opened.stream(), location.folder.get(), location.file_name, options.limits, budget,
                        reporter,        options.threads};
  std::unique_ptr<Decoder> decoder;
  try {
    with_located_errors(opened, options.limits, [&] { decoder = opened.format().open(context); });
  } catch (const DecodeError&) {
    report_damage_around(opened, reporter);
    throw;
  }
  try {
    reporter.attempt(
        [&] { with_located_errors(opened, options.limits, [&] { work(*decoder, context, opened.format().info); }); });
  } catch (const EnoughRecords&) {
    return;
  }
  report_damage_around(opened, reporter);
}

}  // namespace

void merge(Outcome& outcome, const Outcome& later) {
  outcome.format = outcome.format.empty() ? later.format : outcome.format;
  outcome.status = std::max(outcome.status, later.status);
  outcome.error = outcome.error ? outcome.error : later.error;
  for (const Diagnostic& warning : later.warnings) {
    if (std::ranges::find(outcome.warnings, warning) == outcome.warnings.end()) {
      outcome.warnings.push_back(warning);
    }
  }
}

Outcome read_replay(const Location& location, const Options& options, const DecoderWork& work) {
  Outcome outcome;
  Reporter reporter{options.on_diagnostic};
  try {
    Opened opened{location, options};
    outcome.format = opened.format().info.name;
    decode(opened, options, reporter, work);
    outcome.status = reporter.is_damaged() ? Status::kPartial : Status::kOk;
  } catch (const DecodeError& error) {
    outcome.status = Status::kFailed;
    outcome.error = error.diagnostic();
  }
  outcome.warnings = reporter.diagnostics();
  return outcome;
}

}  // namespace replaytool
