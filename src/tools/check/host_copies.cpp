#include "tools/check/host_copies.h"

#include <sys/mman.h>
#include <unistd.h>

#include "tools/check/guarded_memory.h"

namespace foothill::check {
namespace {

// Beyond these, the oldest copy is let go, and a page whose other bytes are in use is left open.
constexpr size_t kMostCopies = 256;
constexpr int kMostSteps = 4096;

uintptr_t PageBelow(uintptr_t address) { return address & -static_cast<uintptr_t>(getpagesize()); }
uintptr_t PageAbove(uintptr_t address) { return PageBelow(address + getpagesize() - 1); }

bool Meet(AddressRange a, AddressRange b) { return std::max(a.begin, b.begin) < std::min(a.end, b.end); }

void SetProtection(AddressRange pages, int protection) {
  if (pages.begin < pages.end)
    mprotect(reinterpret_cast<void*>(pages.begin), pages.end - pages.begin, protection);
}

// A system call fails on a closed page rather than fault. So one that also has other bytes is closed only for
// a download that has no page of its own, where nothing else could catch a read.
AddressRange PagesToClose(const Use& use, const Allocation& allocation) {
  if (allocation.is_registered || !HearsFaults()) return {};
  const AddressRange own = {PageAbove(use.begin),
                            use.end == allocation.end ? PageAbove(use.end) : PageBelow(use.end)};
  const bool has_gaps = use.end - use.begin != static_cast<uintptr_t>(use.access->view.Count());
  if (!has_gaps && own.begin < own.end) return own;
  return use.access->writes ? AddressRange{PageBelow(use.begin), PageAbove(use.end)} : AddressRange{};
}

}  // namespace

bool HostCopies::Copy::Holds(uintptr_t address) const {
  return Meets(BytesAccess("", reinterpret_cast<void*>(address), 1, false));
}

bool HostCopies::Copy::Meets(const Access& access) const {
  return Meet({use.begin, use.end}, {access.begin(), access.end()}) &&
         FindOverlap(use.access->view, use.access->buffer, access.view, access.buffer) != Overlap::kNone;
}

void HostCopies::Copy::ForEachRow(const auto& visit) const {
  const View& view = use.access->view;
  std::byte* first = Touchable(use.access->buffer);
  for (int64_t row = 0; row < view.shape[0]; ++row)
    visit(std::span(first + row * view.strides[0], view.shape[1]));
}

size_t HostCopies::Copy::Digest() const {
  size_t all = 0;
  ForEachRow([&](std::span<std::byte> row) {
    all = all * 31 + std::hash<std::string_view>()({reinterpret_cast<char*>(row.data()), row.size()});
  });
  return all;
}

void HostCopies::Watch(const Use& use, const Allocation& allocation) {
  if (use.begin < allocation.begin || use.end > allocation.end) return;
  if (copies_.size() == kMostCopies)
    ReleaseIf([oldest = &copies_.front()](const Copy& copy) { return &copy == oldest; });
  Copy& copy = copies_.emplace_back(Copy{use, PagesToClose(use, allocation)});
  const auto may_write_it = [&](const Use& other) {
    return other.access->writes && Meet({use.begin, use.end}, {other.begin, other.end}) &&
           !order_.Finished(other.task);
  };
  if (std::ranges::none_of(allocation.uses, may_write_it)) copy.digest = copy.Digest();
  Protect(copy.closed);
}

// Closes them as far as any copy asks. A download asks for more, so it comes last.
void HostCopies::Protect(AddressRange pages) const {
  for (const bool downloads : {false, true}) {
    for (const Copy& copy : copies_) {
      if (copy.is_download() == downloads)
        SetProtection({std::max(pages.begin, copy.closed.begin), std::min(pages.end, copy.closed.end)},
                      downloads ? PROT_NONE : PROT_READ);
    }
  }
}

void HostCopies::Open(Copy& copy) {
  const AddressRange pages = std::exchange(copy.closed, {});
  SetProtection(pages, PROT_READ | PROT_WRITE);
  Protect(pages);
}

void HostCopies::Deliver(Copy& copy) {
  if (copy.withheld.empty()) return;
  const std::vector<std::byte> bytes = std::move(copy.withheld);
  copy.withheld.clear();
  const std::byte* next = bytes.data();
  bool is_intact = true;
  copy.ForEachRow([&](std::span<std::byte> row) {
    is_intact = is_intact && row[0] == std::byte{kPoison} &&
                std::memcmp(row.data(), row.data() + 1, row.size() - 1) == 0;
    std::memcpy(row.data(), next, row.size());
    next += row.size();
  });
  if (!is_intact) ReportChange(copy);
}

void HostCopies::CompareDigest(Copy& copy) {
  if (copy.digest && *copy.digest != copy.Digest()) ReportChange(copy);
}

void HostCopies::ReportChange(Copy& copy) {
  Report(copy, {"the call that came upon the change"}, "has written");
}

void HostCopies::ForgetDigestsOf(const Access& written) {
  for (Copy& copy : copies_) {
    if (copy.digest && copy.Meets(written)) copy.digest.reset();
  }
}

void HostCopies::BeforeTask(const Call& call) {
  for (Copy& copy : copies_) {
    if (copy.use.call.get() == &call && copy.is_download()) CompareDigest(copy);
  }
  for (const Access& access : call.accesses) {
    if (access.writes) ForgetDigestsOf(access);
    for (Copy& copy : copies_) {
      if (!copy.withheld.empty() && copy.Meets(access)) Deliver(copy);
    }
  }
}

void HostCopies::AfterTask(const Call& call) {
  for (Copy& copy : copies_) {
    if (copy.use.call.get() != &call || !copy.is_download()) continue;
    copy.withheld.reserve(copy.use.access->view.Count());
    copy.ForEachRow([&](std::span<std::byte> row) {
      copy.withheld.insert(copy.withheld.end(), row.begin(), row.end());
      std::memset(row.data(), kPoison, row.size());
    });
  }
}

void HostCopies::AfterHostFunction(TaskId function) {
  for (Copy& copy : copies_) {
    if (copy.digest && order_.ComesAfter(copy.use.task, function)) copy.digest = copy.Digest();
  }
}

void HostCopies::ReleaseIf(const auto& is_done) {
  std::list<Copy> done;
  for (auto copy = copies_.begin(); copy != copies_.end();) {
    const auto next = std::next(copy);
    if (is_done(*copy)) done.splice(done.end(), copies_, copy);
    copy = next;
  }
  for (Copy& copy : done) Open(copy);
  for (Copy& copy : done) {
    Deliver(copy);
    CompareDigest(copy);
  }
}

void HostCopies::ReleaseFinished() {
  ReleaseIf([&](const Copy& copy) { return order_.Finished(copy.use.task); });
}

void HostCopies::ReleaseIn(AddressRange range) {
  ReleaseIf([&](const Copy& copy) { return Meet(range, {copy.use.begin, copy.use.end}); });
}

void HostCopies::Abandon() {
  for (const Copy& copy : copies_) SetProtection(copy.closed, PROT_READ | PROT_WRITE);
  copies_.clear();
}

FaultListener::Next HostCopies::Faulted(uintptr_t address, const CallStack& stack, TaskId function,
                                        bool can_step) {
  const AddressRange page = {PageBelow(address), PageAbove(address + 1)};
  // A page that is open for reading has faulted on a write.
  const bool is_write = std::ranges::none_of(
      copies_, [&](const Copy& copy) { return copy.is_download() && Meet(copy.closed, page); });
  bool steps = false;
  for (Copy& copy : copies_) {
    if (!Meet(copy.closed, page)) continue;
    const bool conflicts = copy.Holds(address) && (copy.is_download() || is_write);
    if (conflicts && !order_.ComesAfter(copy.use.task, function))
      Report(copy, {"the program's own code", {}, "", stack}, is_write ? "writes" : "uses");
    const bool stays = !conflicts && can_step && ++copy.steps <= kMostSteps;
    if (!stays) Open(copy);
    steps |= stays;
  }
  SetProtection(page, PROT_READ | PROT_WRITE);
  return steps ? FaultListener::Next::kStep : FaultListener::Next::kRetry;
}

void HostCopies::Stepped(uintptr_t address) const { Protect({PageBelow(address), PageAbove(address + 1)}); }

void HostCopies::Report(Copy& copy, const report::ApiCall& call, const char* deed) {
  if (std::exchange(copy.is_reported, true)) return;
  const Call& earlier = *copy.use.call;
  reporter_.Report(
      allocations_.Find(copy.use.begin, copy.use.end)
          ->Named({Severity::kError, "missing synchronize",
                   fmt::format("the host {} page-locked memory while {} may still be {} the same bytes as {}",
                               deed, earlier.name, copy.is_download() ? "writing" : "reading",
                               copy.use.access->name),
                   &call,
                   fmt::format("synchronize {}, or an event recorded after the copy, before using the buffer",
                               earlier.stream),
                   &earlier}));
}

}  // namespace foothill::check
