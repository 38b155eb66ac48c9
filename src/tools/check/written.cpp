#include "tools/check/written.h"

#include "core/layout.h"

namespace foothill::check {
namespace {

constexpr int64_t kMostRunsOfAView = 64;
constexpr size_t kMostRuns = 1 << 16;

bool Touches(const Access& access, uintptr_t begin, uintptr_t end, bool if_unsure) {
  const View bytes = View::Dense(DType::kUint8, {1, {static_cast<int64_t>(end - begin)}}, 0, 0);
  const Overlap overlap = FindOverlap(access.view, access.buffer, bytes, reinterpret_cast<void*>(begin));
  return overlap == Overlap::kUnknown ? if_unsure : overlap == Overlap::kSome;
}

}  // namespace

void Written::Add(uintptr_t begin, uintptr_t end) {
  auto next = runs_.upper_bound(begin);
  const bool continues =
      next != runs_.begin() && (std::prev(next)->second >= begin || runs_.size() >= kMostRuns);
  const auto run = continues ? std::prev(next) : runs_.emplace_hint(next, begin, end);
  for (; next != runs_.end() && next->first <= end; next = runs_.erase(next))
    end = std::max(end, next->second);
  run->second = std::max(run->second, end);
}

void Written::Remove(uintptr_t begin, uintptr_t end) {
  Add(begin, end);
  const auto run = runs_.extract(std::prev(runs_.upper_bound(begin)));
  if (run.key() < begin) runs_.emplace(run.key(), begin);
  if (end < run.mapped()) runs_.emplace(end, run.mapped());
}

void Written::Add(const Access& access) {
  const auto after = runs_.upper_bound(access.begin());
  if (after != runs_.begin() && std::prev(after)->second >= access.end()) return;
  const Nest<1> nest = MakeNest<1>(access.view.shape, {&access.view}, Order::kMemory);
  const int64_t length = nest.inner().strides[0] == 1 ? nest.inner().size : 1;
  if (nest.count / length > kMostRunsOfAView) return Add(access.begin(), access.end());
  const int64_t width = SizeOf(access.view.dtype);
  for (int64_t i = 0; i < nest.count; i += length) {
    const uintptr_t first = Address(access.buffer, access.view.offset + nest.At(i)[0] * width);
    Add(first, first + length * width);
  }
}

Written::Share Written::ShareOf(const Access& access) const {
  const uintptr_t end = access.end();
  uintptr_t reached = access.begin();
  auto run = runs_.upper_bound(reached);
  if (run != runs_.begin() && std::prev(run)->second > reached) --run;
  if (run != runs_.end() && run->first <= reached && run->second >= end) return Share::kAll;
  bool has_written = false;
  bool has_unwritten = false;
  for (int64_t looked_at = 0; run != runs_.end() && run->first < end; reached = run++->second) {
    if (++looked_at > kMostRunsOfAView) return has_unwritten ? Share::kSome : Share::kAll;
    has_unwritten =
        has_unwritten || (reached < run->first && Touches(access, reached, run->first, /*if_unsure=*/false));
    has_written = has_written || Touches(access, run->first, run->second, /*if_unsure=*/true);
  }
  if (!has_written) return Share::kNone;
  return has_unwritten || (reached < end && Touches(access, reached, end, /*if_unsure=*/false)) ? Share::kSome
                                                                                                : Share::kAll;
}

}  // namespace foothill::check
