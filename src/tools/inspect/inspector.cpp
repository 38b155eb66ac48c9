#include "tools/inspect/inspector.h"

#include "runtime/settings.h"
#include "runtime/stream.h"
#include "tools/inspect/non_finite.h"

namespace foothill::inspect {
namespace {

using report::ApiCall;
using report::Severity;

constinit std::atomic<Inspector*> started = nullptr;

// A library's destructors run after the program's static ones, which may be what frees its memory.
[[gnu::destructor]] void FinishAtExit() {
  try {
    if (Inspector* inspector = started) inspector->Finish();
  } catch (const std::exception&) {
    // No memory is left to write the summary with.
  }
}

}  // namespace

// The first capture sets the unwinder up, which a fork must not interrupt.
Inspector::Inspector() {
  report::CallStack::Capture();
  started = this;
}

void Inspector::Wrap(std::unique_ptr<Backend>& backend) {
  const Settings& settings = GetSettings();
  report::TheSuppressions();
  if (!settings.dump_folder.empty()) dump_.emplace(settings.dump_folder, settings.dump_operators);
  TimelineObserver::Wrap(backend);
}

void Inspector::Submitting(const Stream* stream, Task& task) {
  auto* launch = std::get_if<Launch>(&task);
  if (launch == nullptr || !GetSettings().Inspects()) return;
  launch->monitor = std::make_shared<Monitor<Launch>>(
      [this, call = ApiCall{launch->plan().name, *launch->plan().arguments, stream->name}](
          const Launch& work, auto perform) { Inspect(call, work, perform); });
}

void Inspector::Doubted(const char* call, const Warning& mistake) {
  const ApiCall doubted{call};
  reporter_.Report({Severity::kWarning, mistake.rule, mistake.headline, &doubted, mistake.fix});
}

void Inspector::Inspect(const ApiCall& call, const Launch& launch, void (*perform)(const Launch&)) {
  const Settings& settings = GetSettings();
  if (!settings.Inspects()) return perform(launch);
  bool dumps = dump_ && dump_->Wants(call.name);
  const uint64_t number = dump_ ? dump_->NextNumber() : 0;
  const auto try_to_dump = [&](const auto& write) {
    try {
      if (dumps) write();
    } catch (const Error& failure) {
      dumps = false;
      reporter_.Report(
          {Severity::kError, "dump", failure.what(), &call, "make room, or dump fewer operators"});
    }
  };
  std::string inputs;
  try_to_dump([&] { inputs = dump_->WriteTensors(launch, number, /*outputs=*/false); });
  std::optional<NonFiniteWatch> watch;
  if (settings.finds_nan) watch.emplace(launch);

  const Clock::time_point start = Clock::now();
  try {
    perform(launch);
  } catch (const Error&) {
    try_to_dump([&] { dump_->AddToIndex(call, number, inputs, "{}"); });
    throw;
  }
  if (settings.summarises) profile_.Add(call.name, Clock::now() - start);

  try_to_dump([&] {
    dump_->AddToIndex(call, number, inputs, dump_->WriteTensors(launch, number, /*outputs=*/true));
  });
  if (const std::optional<Warning> found = watch ? watch->Judge() : std::nullopt)
    reporter_.Report({Severity::kError, found->rule, found->headline, &call, found->fix});
}

void Inspector::Finish() {
  if (const std::string table = profile_.Table(); !table.empty()) report::Reporter::Note(table);
  if (!GetSettings().check) reporter_.Summarize("", /*even_if_clean=*/GetSettings().finds_nan);
}

}  // namespace foothill::inspect
