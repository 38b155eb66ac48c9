#include "runtime/faults.h"

#include <algorithm>
#include <string>

#include "runtime/once.h"

namespace foothill {
namespace {

constexpr size_t kMostKept = 64;

// Made beforehand, because it is needed where nothing can be allocated.
const std::shared_ptr<TaskFault>& OutOfMemory() {
  return Once([] {
    return std::make_shared<TaskFault>(
        Error(ACL_ERROR_RT_MEMORY_ALLOCATION, "queued work ran out of host memory"), 0);
  });
}

}  // namespace

void Report(const TaskFaults& faults) {
  const Error* first = nullptr;
  const Error* second = nullptr;
  int64_t total = 0;
  for (const auto& fault : faults) {
    const int64_t count = fault->unreported.exchange(0);
    if (count > 0 && second == nullptr) (first == nullptr ? first : second) = &fault->error;
    total += count;
  }
  if (first == nullptr) return;
  try {
    // A copy of an Error would share its text with the log's, by a count that ThreadSanitizer cannot see.
    if (total == 1) throw first->After("");
    throw Error(
        first->code(),
        fmt::format("{}; and {} more {}{}{}", first->what(), total - 1, total == 2 ? "fault" : "faults",
                    second != nullptr ? ", starting with " : "", second != nullptr ? second->what() : ""),
        first->kind());
  } catch (const std::bad_alloc&) {
    // The first is told alone.
  }
  throw Error(*first);
}

FaultLog::FaultLog() : out_of_memory_(OutOfMemory()) { entries_.reserve(1); }

void FaultLog::Add(Ticket ticket, const std::exception& failure, int64_t count) noexcept {
  std::shared_ptr<TaskFault> fault = out_of_memory_;
  try {
    if (const auto* error = dynamic_cast<const Error*>(&failure))
      fault = std::make_shared<TaskFault>(*error, 0);
  } catch (const std::bad_alloc&) {
    // Its message is lost.
  }
  while (!Share(ticket, fault)) {
    if (CountWithLast(count)) return;
  }
  fault->unreported += count;
}

void FaultLog::Inherit(Ticket ticket, const TaskFaults& faults) noexcept {
  for (const auto& fault : faults) Share(ticket, fault);
}

void FaultLog::Adopt(const TaskFaults& faults) noexcept {
  for (const auto& fault : faults) {
    if (Share(0, fault)) continue;
    if (const int64_t count = fault->unreported.exchange(0)) Add(0, fault->error, count);
  }
}

TaskFaults FaultLog::UpTo(Ticket ticket) {
  ForgetReported();
  TaskFaults faults;
  for (const Entry& entry : entries_) {
    if (entry.ticket <= ticket) faults.push_back(entry.fault);
  }
  return faults;
}

void FaultLog::ForgetReported() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.fault->unreported == 0; });
  any_ = !entries_.empty();
}

// False if there is no room.
bool FaultLog::Share(Ticket ticket, const std::shared_ptr<TaskFault>& fault) noexcept {
  ForgetReported();
  if (std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.fault == fault; })) return true;
  if (entries_.size() >= kMostKept) return false;
  try {
    entries_.push_back({ticket, fault});
  } catch (const std::bad_alloc&) {
    return false;
  }
  any_ = true;
  return true;
}

// False if that one has been reported meanwhile.
bool FaultLog::CountWithLast(int64_t count) {
  std::atomic<int64_t>& unreported = entries_.back().fault->unreported;
  int64_t seen = unreported;
  while (seen > 0 && !unreported.compare_exchange_weak(seen, seen + count)) {
  }
  return seen > 0;
}

}  // namespace foothill
